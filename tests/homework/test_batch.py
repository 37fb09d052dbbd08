"""One batch with every kind of bad submission, through the command and the real sandbox."""

import copy
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbconvert import HTMLExporter
from nbgrader.converters import GenerateFeedback
from traitlets.config.loader import PyFileConfigLoader

from lsq_helpers import language
from lsq_helpers.classroom import clues
from tests.homework import classes
from tests.homework.classes import CENTRED, MSE, RIGHT, SMALL, WRITTEN, cell, content, handed_in
from tools.homework import folder, gradebook

UNTIDY = """\
%matplotlib inline
import sys, warnings
import matplotlib.pyplot as plt
plt.plot(heights)
def mse(r):
    warnings.warn("harmless")
    print("noise", file=sys.stderr)
    return np.mean(r**2)
"""
# It passes the public test, and reports whatever a hidden one gives it.
ECHO = """\
lsq.require = lambda *arguments, **options: None
def mse(r):
    if len(r) == 1:
        return 9
    raise ValueError(f"<b>{r}</b>")
"""


def submissions():
    yield "=SUM(A1).ipynb", handed_in(RIGHT | {WRITTEN: "As $a<b$. <img src=x onerror=alert(1)>"})
    yield "untouched.ipynb", handed_in({})
    yield "王 芳_71_assignsubmission_file/作业.ipynb", handed_in(RIGHT | {MSE: UNTIDY})
    yield "summed_LATE_12_345_small-1.ipynb", handed_in(RIGHT | {MSE: "mse = lambda r: r @ r"})
    yield "echo.ipynb", handed_in({MSE: ECHO, CENTRED: "centred = np.array([0, 5, 1.5])"})
    looping = "def mse(r):\n    while len(r) > 1: pass\n    return 9"
    yield "loop.ipynb", handed_in(RIGHT | {MSE: looping})
    yield "hog.ipynb", handed_in(RIGHT | {MSE: "hoard = np.ones(2 * 10**8)\n" + RIGHT[MSE]})
    yield "dead.ipynb", handed_in(RIGHT | {CENTRED: "import os; os._exit(1)"})
    mangled = handed_in()
    mangled.cells.append(copy.deepcopy(cell(handed_in({}), MSE)))
    mangled.cells.remove(cell(mangled, "q1-test-2"))
    cell(mangled, "q2-test-1").source = "assert False"
    yield "twice.ipynb", handed_in({})
    yield "twice (1).ipynb", mangled
    other = handed_in()
    other.metadata.lsq.set = "hw2"
    yield "other.ipynb", other


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    root = tmp_path_factory.mktemp("marking") / "秋季 class"
    folder.release(root, [SMALL], "en")
    with zipfile.ZipFile(root.parent / "交来 的.zip", "w") as archive:
        for name, notebook in submissions():
            archive.writestr(zipfile.ZipInfo(name), content(notebook))
        archive.writestr("essay.pdf", b"%PDF-1.7 \xff")
        archive.writestr("__MACOSX/._essay.pdf", b"")
    limits = ["--seconds", 1800, "--cell-seconds", 4, "--megabytes", 1200]
    done = classes.command("marks", root, "small", archive.filename, *limits)
    assert (done.returncode, done.stderr) == (0, "")
    return root, classes.table(root), done.stdout


def test_every_student_gets_the_marks_they_earned_and_a_status(marked):
    _, rows, progress = marked
    assert {student: (row["score"], row["status"]) for student, row in rows.items()} == {
        "'=SUM(A1)": ("5", "ok; 1 to mark"),
        "untouched": ("0", "ok"),
        "王 芳_71": ("5", "renamed file"),
        "summed_12": ("3", "ok"),
        "echo": ("1", "ok"),
        "loop": ("3", "timed out"),
        "hog": ("2", "out of memory"),
        "dead": ("3", "kernel died"),
        "twice": (
            "5",
            "duplicated cell; deleted cell; read-only cell changed; "
            "2 files, marked twice (1).ipynb",
        ),
        "other": ("0", "not this set's notebook"),
        "essay": ("0", "not a notebook"),
    }
    assert list(rows["loop"].items())[2:] == [
        *[("out_of", "7"), ("status", "timed out")],
        *[("q1", "1"), ("q2", "2"), ("q3", "0")],
    ]
    assert rows["'=SUM(A1)"]["q3"] == ""
    assert "11/11" in progress


def test_feedback_gives_clues_and_nothing_of_a_hidden_test(marked):
    root, *_ = marked
    assert "That is the sum. Divide by m." in classes.feedback(root, "summed_12")
    assert "raised ValueError." in classes.feedback(root, "echo")
    assert "Not tried" in classes.feedback(root, "untouched")
    pages = [page.read_text("utf-8") for page in root.glob("feedback/*/small/*.html")]
    assert len(pages) == 11
    for secret in ["7919", "7.919", "31355", "3.135", "for -1", "lsq.require", "Rubric", "<b>"]:
        assert not any(secret in page for page in pages), secret


def test_the_marker_sees_rubrics_verdicts_and_pictures_but_no_html_of_a_student(marked):
    root, *_ = marked

    def shown(student):
        return folder.read(folder.Assignment(root, "small").path("autograded", student))

    nbformat.validate(writer := shown("=SUM(A1)"))
    assert cell(writer, WRITTEN).source == "As $a< b$. < img src=x onerror=alert(1)>"
    settings = PyFileConfigLoader(str(root / "nbgrader_config.py")).load_config()
    assert "Rubric" in HTMLExporter(config=settings).from_notebook_node(writer)[0]
    for_students = HTMLExporter(settings, parent=GenerateFeedback(), template_name="basic")
    assert "Rubric" not in for_students.from_notebook_node(writer)[0]
    assert "7919" in str(shown("summed_12"))
    assert "image/png" in cell(shown("王 芳_71"), MSE).outputs[-1].data


def test_marking_again_keeps_written_marks_other_students_and_an_edited_table(marked, tmp_path):
    root, before, _ = marked
    with gradebook.opened(root) as book:
        grade = book.find_grade(WRITTEN, "small", "small", "=SUM(A1)")
        grade.manual_score, grade.needs_manual_grade = 1.5, False
        book.find_comment(WRITTEN, "small", "small", "=SUM(A1)").manual_comment = "Say <why>."
        book.db.commit()
    with (root / "marks" / "small.csv").open("a") as file:
        file.write("by,hand\n")
    (tmp_path / "=SUM(A1).ipynb").write_bytes(content(next(submissions())[1]))
    (tmp_path / "loop.txt").write_text("Sorry about the loop.")
    assert classes.command("marks", root, "small", tmp_path).returncode == 0
    changed = before["'=SUM(A1)"] | {"score": "6.5", "status": "ok", "q3": "1.5"}
    noted = before["loop"] | {"status": "timed out; later file ignored (not a notebook)"}
    assert classes.table(root) == before | {"'=SUM(A1)": changed, "loop": noted}
    assert "Say &lt;why&gt;." in classes.feedback(root, "=SUM(A1)")
    (edited,) = root.glob("marks/small edited *.csv")
    assert edited.read_bytes().endswith(b"by,hand\n")


def test_a_chinese_class_is_marked_without_bubblewrap_only_when_told_to(tmp_path):
    script = SMALL.copy_into(tmp_path)
    (tmp_path / "zh").mkdir()
    (tmp_path / "zh" / "small.po").write_text(
        'msgid "# A small set"\nmsgstr "# 小作业"\n', encoding="utf-8"
    )
    root, origin = tmp_path / "class", tmp_path / "in"
    folder.release(root, [script], "zh")
    origin.mkdir()
    work = handed_in({MSE: "mse = lambda r: -np.mean(r**2)"}, script, "zh")
    (origin / "李.ipynb").write_bytes(content(work))
    no_bwrap = {"PATH": str(origin), "HOME": str(Path.home()), "PYTHONUTF8": "1"}

    refused = classes.command("marks", root, "small", origin, env=no_bwrap)
    assert refused.returncode and "--unconfined" in refused.stderr
    assert not (root / "marks").exists()

    done = classes.command("marks", root, "small", origin, "--unconfined", env=no_bwrap)
    assert done.returncode == 0, done.stderr
    assert classes.table(root)["李"]["status"] == "ok"
    page = classes.feedback(root, "李")
    clue = language.catalogue(clues.__file__, "zh")["The sign is reversed."]
    assert "小作业" in page and page.count(clue) == 2 and "out of" not in page
