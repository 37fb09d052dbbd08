"""The scripts behind `make notebooks`, `make handouts` and `make links`, and Binder's file."""

import re
import shutil
import tomllib

import pytest
import yaml
from nbformat.v4 import new_markdown_cell

from tests.repository import commit
from tools import chapters, handouts, links, notebooks, translation

CHAPTER = """# %%
from lsq_helpers.figures import ridge_vs_lasso

print("first")
ridge_vs_lasso.lp_ball((1, 2))
"""


def edit(path, new):
    path.write_text(path.read_text("utf-8").replace("first", new), "utf-8")


@pytest.fixture(scope="module")
def committed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repository")
    (folder / "notebooks").mkdir()
    (folder / "notebooks/01_a.py").write_text(CHAPTER)
    notebooks.refresh(chapters.scripts(folder / "notebooks"))
    shutil.rmtree(folder / "build")  # as in a fresh clone
    commit(folder)
    return folder


@pytest.fixture
def pair(committed, tmp_path):
    shutil.copytree(committed, tmp_path, dirs_exist_ok=True)
    return tmp_path / "notebooks/01_a.py", tmp_path / "notebooks/01_a.ipynb"


def test_chapters_are_picked_by_number_and_an_unknown_one_is_refused(tmp_path):
    for name in ("01_a.py", "10_b.ipynb", "11_c.py"):
        (tmp_path / name).touch()
    assert [path.name for path in chapters.scripts(tmp_path, ["10", "1"])] == ["01_a.py", "10_b.py"]
    with pytest.raises(SystemExit, match="no chapter 07"):
        chapters.scripts(tmp_path, ["01", "7"])


def test_refreshing_an_unchanged_pair_changes_nothing(pair):
    before = [path.read_bytes() for path in pair]
    notebooks.refresh(pair[:1])
    assert [path.read_bytes() for path in pair] == before
    assert b"image/png" in before[1]


@pytest.mark.parametrize("edited", [0, 1])
def test_the_edited_half_wins_even_if_the_other_is_newer(pair, edited):
    edit(pair[edited], "second")
    pair[1 - edited].touch()
    notebooks.refresh(pair[:1])
    assert 'print("second")' in pair[0].read_text()
    assert chapters.read(pair[1]).cells[0].outputs[0].text == "second\n"


def test_a_half_can_be_edited_again_before_a_commit(pair):
    edit(pair[0], "first, second")
    notebooks.refresh(pair[:1])
    edit(pair[0], "third")
    notebooks.refresh(pair[:1])
    assert chapters.read(pair[1]).cells[0].outputs[0].text == "third, second\n"


def test_two_different_edits_stop_the_refresh_and_both_survive(pair):
    edit(pair[0], "second")
    edit(pair[1], "third")
    before = [path.read_bytes() for path in pair]
    with pytest.raises(SystemExit, match="each may hold an edit"):
        notebooks.refresh(pair[:1])
    assert [path.read_bytes() for path in pair] == before


@pytest.mark.parametrize("first", [0, 1])
def test_a_committed_edit_to_one_half_is_not_lost_to_an_edit_of_the_other(pair, first):
    edit(pair[first], "second")
    commit(pair[0].parent.parent)
    edit(pair[1 - first], "third")
    before = [path.read_bytes() for path in pair]
    with pytest.raises(SystemExit, match="each may hold an edit"):
        notebooks.refresh(pair[:1])
    assert [path.read_bytes() for path in pair] == before


def test_a_pasted_picture_survives_refreshing_and_an_edit_of_its_cell(pair):
    pictures = {"a.png": {"image/png": "AAAA"}}
    notebook = chapters.read(pair[1])
    notebook.cells = [new_markdown_cell("first ![a](attachment:a.png)", attachments=pictures)]
    chapters.write(notebook, pair[1])
    notebooks.refresh(pair[:1])
    edit(pair[0], "second")
    notebooks.refresh(pair[:1])
    (cell,) = chapters.read(pair[1]).cells
    assert cell.source.startswith("second") and cell.attachments == pictures


def test_a_handout_is_built_from_an_edit_that_is_not_yet_synced(pair):
    edit(pair[0], "second")
    (cell,) = chapters.parse(handouts.handout(notebooks.current(pair[0])).decode(), ".ipynb").cells
    assert cell.outputs[0].text == "second\n"


def test_chinese_handouts_have_no_solutions_and_leave_the_english_alone(tmp_path):
    handouts.write(tmp_path)
    english = {path: path.read_bytes() for path in tmp_path.iterdir()}
    handouts.write(tmp_path, "zh")
    assert {path: path.read_bytes() for path in english} == english
    for script in chapters.scripts():
        handout = (tmp_path / translation.stored(script).name).read_text("utf-8")
        assert not re.search("<summary>(提示|解答)", handout)
        assert handout.count("### 练习") == script.read_text("utf-8").count("### Exercise")


def test_handouts_keep_every_exercise_and_no_hint_or_solution(tmp_path):
    handouts.write(tmp_path)
    for script in chapters.scripts():
        source = script.read_text("utf-8")
        handout = (tmp_path / f"{script.stem}.ipynb").read_text("utf-8")
        assert not re.search(r"<summary>(Hint|Solution)|\.\./docs/|\b[Hh]ints?\b", handout)
        for kept in ("### Exercise", "lsq.check("):
            assert handout.count(kept) == source.count(kept)


def test_links_are_written_everywhere_and_replaced_when_the_address_changes(tmp_path):
    shutil.copytree(chapters.NOTEBOOKS, tmp_path / "notebooks")
    for name in ("README.md", "README.zh.md", "pyproject.toml"):
        shutil.copy(chapters.ROOT / name, tmp_path)
    links.write(tmp_path, "old/name")
    links.write(tmp_path, "new/name")
    links.write(tmp_path, None)
    project = tomllib.loads((tmp_path / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["urls"] == {"Repository": "https://github.com/new/name"}
    readme = (tmp_path / "README.md").read_text("utf-8")
    assert readme.count("badge_logo") == 1 and "old/name" not in readme
    for script in chapters.scripts(tmp_path / "notebooks"):
        link = f"https://mybinder.org/v2/gh/new/name/HEAD?urlpath=lab/tree/notebooks/{script.stem}"
        assert re.findall(r"https://mybinder[^)]*", script.read_text("utf-8")) == [f"{link}.ipynb"]
        assert f"([Binder]({link}.ipynb))" in readme
        stored = chapters.read(script.with_suffix(".ipynb"))
        assert chapters.content(stored) == chapters.content(chapters.read(script))
        original = chapters.read(chapters.NOTEBOOKS / f"{script.stem}.ipynb")
        assert stored.cells[2:] == original.cells[2:]
        chinese = translation.stored(script)
        link = f"HEAD?urlpath=lab/tree/notebooks/zh/{chinese.name})"
        assert link in (tmp_path / "README.zh.md").read_text("utf-8")
        assert chapters.read(chinese).cells[1].source.count(link) == 1
    with pytest.raises(SystemExit, match="REPO=owner/name"):
        links.write(tmp_path, "https://github.com/new/name")


def test_binder_gets_the_projects_python_and_keeps_its_cpu_build_of_pytorch():
    project = tomllib.loads((chapters.ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    environment = yaml.safe_load((chapters.ROOT / "environment.yml").read_text("utf-8"))
    python, torch, *_, installs = environment["dependencies"]
    version = (chapters.ROOT / ".python-version").read_text().strip()
    assert (python, project["requires-python"]) == (f"python={version}", f">={version}")
    assert torch.replace("pytorch-cpu", "torch") in project["dependencies"]
    assert installs == {"pip": ["-e ."]}
    # With either folder present, Binder would ignore environment.yml.
    assert not any((chapters.ROOT / name).exists() for name in ("binder", ".binder"))
