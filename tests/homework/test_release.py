import nbformat
import pytest
from nbgrader.nbgraderformat import MetadataValidator

from tests.homework.classes import MSE, SMALL, WRITTEN, cell
from tools.homework import folder, sets


@pytest.mark.parametrize("script", [SMALL, *sets.scripts()], ids=lambda script: script.stem)
def test_a_release_is_nbgraders_and_withholds_what_it_should(script):
    source = sets.source(script)
    release = sets.release(source)
    for notebook in (source, release):
        nbformat.validate(notebook)
        MetadataValidator().validate_nb(notebook)
    for secret in ("SOLUTION", "HIDDEN TESTS", "Rubric", "7919"):
        assert secret not in str(release)


def test_a_stub_stands_where_the_solution_stood():
    release = sets.release(sets.source(SMALL))
    assert cell(release, MSE).source.startswith("def mse(r):\n    raise NotImplementedError(")
    assert cell(release, MSE).source.count("\n") == 1
    assert cell(release, "q1-test-2").source == "# A hidden test: several residuals."
    assert cell(release, WRITTEN).source == "*Write your answer here.*"


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        (' tags=["answer", "q1", "without=average var"]', "", "cannot hold BEGIN SOLUTION"),
        ('"written"', '"writen"', "'writen' is unknown"),
        (', "points=1"', "", "points=2"),
        ('"answer", "q2"', '"answer"', "one question"),
        ("# END HIDDEN TESTS", "", "do not pair up"),
        ("    # BEGIN SOLUTION", "", "do not pair up"),
    ],
)
def test_a_faulty_script_is_refused_before_anything_is_written(tmp_path, right, wrong, complaint):
    script = tmp_path / "faulty.py"
    script.write_text(SMALL.read_text().replace(right, wrong))
    with pytest.raises(SystemExit, match=complaint):
        folder.release(tmp_path / "class", [SMALL, script], "en")
    assert not (tmp_path / "class").exists()


def test_a_changed_script_reaches_the_class_unless_the_lecturer_has_edited_there(tmp_path):
    script = SMALL.copy_into(tmp_path)
    assignment = folder.Assignment(tmp_path / "class", "small")

    def titles_after(edit, old, new):
        edit.write_text(edit.read_text("utf-8").replace(old, new), "utf-8")
        folder.release(assignment.root, [script], "en")
        return [folder.read(assignment.path(s)).cells[0].source for s in ("source", "release")]

    folder.release(assignment.root, [script], "en")
    assert titles_after(script, "A small set", "New") == ["# New", "# New"]
    assert titles_after(assignment.path("source"), "# New", "# Mine") == ["# Mine", "# Mine"]
    assert titles_after(assignment.path("release"), "# Mine", "# Ours") == ["# Mine", "# Ours"]
