"""What every chapter must have. Each figure's own geometry is tested beside this file."""

import math
import re
import subprocess

import numpy as np

from tests.harness import Chapter, every_chapter, name_of, run_chapter, scratch_folder, states
from tools import chapters

ASKS = r"\*\*(?:Predict|Quick check)\.\*\*"
OPTION = r'<details class="option"><summary>.+</summary>\n\n([✓✗]) \S'


@every_chapter
def test_the_pair_agrees(script):
    stored = chapters.read(script.with_suffix(".ipynb"))
    assert chapters.content(stored) == chapters.content(chapters.read(script))


@every_chapter
def test_the_stored_notebook_was_run_and_has_its_pictures(script):
    stored = chapters.read(script.with_suffix(".ipynb"))
    code = [cell for cell in stored.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    outputs = [output for cell in code for output in cell.outputs]
    assert not [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"]
    bundles = [output.get("data", {}) for output in outputs]
    assert "widgets" not in stored.metadata
    assert not [kind for bundle in bundles for kind in bundle if "widget" in kind]
    stills = [
        bundles[index + 1]
        for index, bundle in enumerate(bundles)
        if bundle.get("text/plain", "").startswith("Still picture")
    ]
    assert len(stills) == len(run_chapter(chapters.number(script)).scenes)
    assert all("image/png" in still for still in stills)
    for cell in code:
        if "plt.show()" in cell.source:
            assert any("image/png" in output.get("data", {}) for output in cell.outputs)


@every_chapter
def test_every_frame_is_small_and_depends_on_the_controls_alone(script):
    for scene in run_chapter(chapters.number(script)).scenes:
        assert len(scene.description.split()) >= 10
        assert math.prod(len(control.values) for control in scene.selections.values()) <= 12_000
        visited = list(states(scene))
        frames = [scene.frame(*state) for state in visited]
        assert frames == [scene.frame(*state) for state in reversed(visited)][::-1], name_of(scene)
        assert len({frame["svg"] for frame in frames}) > 1, name_of(scene)
        for frame in frames:
            assert not re.search(r"\b(nan|inf)\b", frame["readout"]), name_of(scene)
            assert np.isfinite(frame["points"]).all() and len(frame["svg"]) < 80_000, name_of(scene)


@every_chapter
def test_any_cell_can_be_run_again_with_the_same_result(script):
    first = run_chapter(chapters.number(script))
    again = Chapter(first.cells, dict(first.names), first.print_options)
    with scratch_folder():
        # From the end, so that each cell meets all that the later ones have left behind.
        changed = [k for k in reversed(first.shown) if again.run(k) != first.shown[k]]
    assert not changed, [first.cells[k].source[:80] for k in changed]


@every_chapter
def test_the_cells_keep_to_the_conventions(script):
    cells = chapters.read(script).cells
    assert "\nFirst choose **Run ▸ Run All Cells**" in cells[1].source
    assert "](../docs/glossary.md)" in "".join(cell.source for cell in cells)
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert re.findall(r"(?m)^#+(?= )", prose)[:2] == ["#", "##"]  # Sphinx refuses a skipped level
    for cell in cells:
        if cell.cell_type == "code":
            assert not re.search(r"(?m)^\s*assert ", cell.source), cell.source
        if "plt.show()" in cell.source and cell.cell_type == "code":
            assert len(cell.metadata.get("alt", "").split()) >= 10, cell.source


def questions(script):
    return [cell for cell in chapters.read(script).cells if "question" in chapters.tags(cell)]


@every_chapter
def test_each_question_has_one_right_option_and_feedback_on_all(script):
    marked = [c for c in chapters.read(script).cells if re.search(ASKS + '|"option"', c.source)]
    assert [cell.source for cell in marked] == [cell.source for cell in questions(script)]
    for cell in marked:
        marks = re.findall(OPTION, cell.source)
        assert len(re.findall(ASKS, cell.source)) == 1, cell.source
        assert 2 <= len(marks) == cell.source.count("<details") <= 4, cell.source
        assert marks.count("✓") == 1, cell.source
    assert len(marked) >= (2 if chapters.number(script) == "00" else 7)


@every_chapter
def test_a_prediction_comes_before_its_figure(script):
    shown = [cell for cell in chapters.read(script).cells if chapters.slide_type(cell) != "skip"]
    order = "".join(
        re.findall(r"\*\*([PE])(?:redict|xplore)\.\*\*", str([c.source for c in shown]))
    )
    assert re.fullmatch("(E*PE+)+" if script.name[2] == "_" else "(P?E)*", order), order


def test_every_link_between_files_leads_somewhere():
    listed = subprocess.check_output(["git", "ls-files", "*.md"], cwd=chapters.ROOT, text=True)
    for page in [*chapters.scripts(), *(chapters.ROOT / name for name in listed.split())]:
        for target in re.findall(r"\]\(([\w./-]+\.(?:ipynb|md|py|png))\b", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_the_course_is_whole():
    text = "".join(script.read_text("utf-8") for script in chapters.scripts())
    assert sum(len(questions(script)) for script in chapters.scripts()) >= 100
    assert text.count("### Exercise") >= 60 and text.count("lsq.check(") >= 36
    words = "regularisation generalisation hyperparameter collinearity heteroscedasticity Tikhonov"
    phrases = ["positive definite", "ordinary least squares", "normal distribution"]
    for term in [*words.split(), *phrases, "confidence interval"]:
        assert term.lower() in " ".join(text.replace("#", " ").lower().split()), term
