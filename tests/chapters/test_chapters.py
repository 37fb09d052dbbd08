"""What every chapter must have. Each figure's own geometry is tested under figures/."""

import re
import subprocess

import numpy as np
import pytest

import lsq_helpers as lsq
from tests.harness import name_of, run_chapter, states
from tools import chapters

every_chapter = pytest.mark.parametrize("script", chapters.scripts(), ids=lambda path: path.stem)


def solutions(cells):
    return [cell for cell in cells if "solution" in chapters.tags(cell)]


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
    assert len(stills) == len(run_chapter(script.name[:2]).scenes)
    assert all("image/png" in still for still in stills)
    for cell in code:
        if "plt.show()" in cell.source:
            assert any("image/png" in output.get("data", {}) for output in cell.outputs)


@every_chapter
def test_every_frame_is_finite_small_and_depends_on_the_controls_alone(script):
    for scene in run_chapter(script.name[:2]).scenes:
        visited = list(states(scene))
        frames = [scene.frame(*state) for state in visited]
        assert frames == [scene.frame(*state) for state in reversed(visited)][::-1], name_of(scene)
        assert len({frame["svg"] for frame in frames}) > 1, name_of(scene)
        for frame in frames:
            assert not re.search(r"\b(nan|inf)\b", frame["svg"] + frame["readout"]), name_of(scene)
            assert len(frame["svg"]) < 80_000, name_of(scene)


@every_chapter
def test_every_figure_has_a_description_and_a_geometry_test(script):
    tests = (chapters.ROOT / "tests" / "chapters" / f"test_{script.stem}.py").read_text("utf-8")
    for scene in run_chapter(script.name[:2]).scenes:
        assert len(scene.description.split()) >= 10
        assert f"def test_{name_of(scene)}" in tests


def distort(value):
    if isinstance(value, tuple):
        return tuple(map(distort, value))
    return 1.1 * np.array(value.tolist() if hasattr(value, "tolist") else value, float) + 0.01


@every_chapter
def test_each_check_accepts_its_solution_and_nothing_less(script, capsys):
    chapter = run_chapter(script.name[:2])
    for exercise in chapter.exercises:

        def verdict(function, exercise=exercise):
            capsys.readouterr()
            lsq.check(function, exercise.cases, **exercise.options)
            return capsys.readouterr().out

        assert len(exercise.cases) >= 3, exercise.name
        assert "not tried yet" in verdict(exercise.names[exercise.name])
        (solution,) = solutions([chapter.cells[exercise.cell + 1]])
        names = dict(exercise.names)
        for code in re.findall(r"```python\n(.*?)```", solution.source, re.DOTALL):
            exec(code, names)
        solved = names[exercise.name]
        assert verdict(solved).startswith("✓")
        assert verdict(lambda *given, solved=solved: distort(solved(*given))).startswith("✗")
        first_answer = exercise.cases[0][1]
        assert verdict(lambda *given, answer=first_answer: answer).startswith("✗"), exercise.name


@every_chapter
def test_the_chapter_has_the_course_shape(script):
    chapter = run_chapter(script.name[:2])
    assert "Run All" in "".join(cell.source for cell in chapter.cells[:3])
    folded = [cell for cell in chapter.cells if re.search("<summary>(Hint|Solution)", cell.source)]
    assert folded == solutions(chapter.cells)
    for cell in folded:
        assert re.findall("<summary>(.*?)</summary>", cell.source) == ["Hint", "Solution"]
        assert chapters.slide_type(cell) == "skip"
    tasks = [cell for cell in chapter.cells if "### Exercise" in cell.source]
    assert len(tasks) == len(folded)
    if not script.name.startswith("00"):
        assert len(tasks) >= 5
        assert len(chapter.exercises) >= 3


@every_chapter
def test_a_prediction_comes_before_its_figure_and_the_answer_after(script):
    shown = [cell for cell in chapters.read(script).cells if chapters.slide_type(cell) != "skip"]
    marks = {"**Predict.**": "P", "**Explore.**": "E", "<summary>Answer": "A"}
    order = "".join(mark for cell in shown for text, mark in marks.items() if text in cell.source)
    assert re.fullmatch("(E*PE+A)+E*", order), order


def test_every_link_between_files_leads_somewhere():
    listed = subprocess.check_output(["git", "ls-files", "*.md"], cwd=chapters.ROOT, text=True)
    for page in [*chapters.scripts(), *(chapters.ROOT / name for name in listed.split())]:
        for target in re.findall(r"\]\(([\w./-]+\.(?:ipynb|md|py|png))\b", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_the_course_is_whole():
    whole = [run_chapter(script.name[:2]) for script in chapters.scripts()]
    figures = {
        (scene.update.__module__, name_of(scene)): scene
        for chapter in whole
        for scene in chapter.scenes
    }
    assert len(figures) >= 36
    assert sum(bool(scene.handles) for scene in figures.values()) >= 10
    assert sum(len(solutions(chapter.cells)) for chapter in whole) >= 60
    assert sum(len(chapter.exercises) for chapter in whole) >= 36
