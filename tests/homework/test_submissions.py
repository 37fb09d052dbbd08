"""Whose a file is, and what is made of it, without running any of it."""

import json
import zipfile

import pytest
from nbconvert.filters import markdown2html
from nbformat import v4

from tests.homework.classes import MSE, RIGHT, SMALL, WRITTEN, cell, content, handed_in
from tools.homework import assembly, downloads, sets, showing


def students(tmp_path, *names):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for name in names:
            archive.writestr(name, "{}")
    return downloads.by_student(tmp_path / "all.zip", "hw1")


@pytest.mark.parametrize(
    ("name", "student", "renamed"),
    [
        ("week 1/a.b_c.ipynb", "a.b_c", False),
        ("007.ipynb", "007", False),
        ("ab.ipynb.txt", "ab", True),
        ("ab/hw1.ipynb", "ab", False),
        ("submitted/ab/hw1/hw1.ipynb", "ab", False),
        ("lastfirst_123_4567_hw1.ipynb", "lastfirst_123", False),
        ("all/lastfirst_LATE_123_4567_my_1_2_final.ipynb", "lastfirst_123", True),
        ("First Last_88_assignsubmission_file_hw1.ipynb", "First Last_88", False),
        ("all/First Last_88_assignsubmission_file_/hw1 (2).ipynb", "First Last_88", False),
        ("../../out.ipynb", "out", False),
        ("<b>*.ipynb", "%3Cb%3E%2A", False),
    ],
)
def test_the_student_is_read_from_the_name(tmp_path, name, student, renamed):
    found = students(tmp_path, name, ".ipynb_checkpoints/x.ipynb", ".DS_Store")
    assert {who: file.renamed for who, (file,) in found.items()} == {student: renamed}


@pytest.mark.parametrize(
    "names",
    [
        ["a/Untitled.ipynb", "b/Untitled.ipynb"],
        ["all/a/hw1.ipynb", "all/b/final.ipynb"],
        ["monday/a.ipynb", "tuesday/b.ipynb"],
    ],
)
def test_folders_are_students_where_the_files_do_not_name_them(tmp_path, names):
    assert list(students(tmp_path, *names)) == ["a", "b"]


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_a_zip_need_not_say_how_its_names_are_encoded(tmp_path, encoding):
    name = "张伟".encode(encoding)
    students(tmp_path, "Q" * len(name) + ".ipynb")
    archive = tmp_path / "all.zip"
    archive.write_bytes(archive.read_bytes().replace(b"Q" * len(name), name))
    assert downloads.by_student(archive, "hw1")["张伟"][0].read() == b"{}"


def test_a_link_is_not_followed(tmp_path):
    (tmp_path / "ab.ipynb").symlink_to(SMALL)
    assert downloads.by_student(tmp_path, "hw1")["ab"][0].read() == b""


def assembled(notebook):
    return assembly.assemble(content(notebook), sets.release(sets.source(SMALL)))


@pytest.mark.parametrize(
    "file", [b"", b"[]", b"[" * 10**5, b'{"cells": [1]}', b'{"cells": [{"source": 3}]}', b"\xff"]
)
def test_what_is_no_notebook_is_told_apart(file):
    with pytest.raises(assembly.Unusable, match="not a notebook"):
        assembly.assemble(file, handed_in())


def test_work_in_new_cells_counts_when_the_sets_own_are_deleted():
    notebook = handed_in()
    notebook.cells[notebook.cells.index(cell(notebook, MSE))] = v4.new_code_cell(RIGHT[MSE])
    notebook.cells[-1] = v4.new_markdown_cell("Because.")
    work = assembled(notebook)
    code = [cell.source for cell in work.notebook.cells if cell.cell_type == "code"]
    assert code[1:3] == [RIGHT[MSE], ""]
    assert work.written == {WRITTEN: "Because."}


def test_cells_are_known_without_their_metadata():
    notebook = json.loads(content(handed_in()))
    for part in [notebook, *notebook["cells"]]:
        part["metadata"] = {}
    work = assembly.assemble(json.dumps(notebook).encode(), handed_in({}))
    assert (cell(work.notebook, MSE).source, work.notes) == (RIGHT[MSE], [])


@pytest.mark.parametrize(
    "text",
    [
        "<script>1</script>",
        "<<img src=x>",
        "[a](javascript:1) ![b](https://example.org/b.png)",
        "[a]\n\n[a]: javascript:1",
        '```a"><img/src=x>\n1\n```',
        "```mermaid\n<img src=x>\n```",
    ],
)
def test_a_written_answer_stays_text(text):
    page = markdown2html(showing.markdown(text))
    assert not any(tag in page for tag in ("<script", "<img", 'href="javascript'))
