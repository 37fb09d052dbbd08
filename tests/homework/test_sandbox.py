"""Confinement, against a home, a checkout, a class and a listener that are made here."""

import contextlib
import shutil
import socket
import sys

import pytest

from tools.chapters import ROOT
from tools.homework import sandbox
from tools.homework.connection import Limits, Process, Stopped

PRIVATE = [
    "home/letter.txt",
    "home/course/notebooks/homework/hw1.py",
    "home/course/.git/HEAD",
    "class/source/hw1/hw1.ipynb",
    "downloads/another student.ipynb",
]
LIBRARY = "home/course/.venv/lib/site-packages/library.py"


@pytest.fixture(scope="module", params=["apart", "inside a system folder"])
def confined(request, tmp_path_factory):
    top = tmp_path_factory.mktemp("machine")
    for name in [*PRIVATE, LIBRARY, "data.csv"]:
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).write_text("value = 1")
    checkout = top / "home/course"
    for folder in sandbox.CODE:
        shutil.copytree(ROOT / folder, checkout / folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sandbox, "ROOT", checkout)
        patch.setattr(sys, "path", [*sys.path, str(checkout), str((top / LIBRARY).parent)])
        patch.setenv("HOME", str(top / "home"))
        patch.setenv("LECTURERS_TOKEN", "private")
        if request.param != "apart":
            patch.setattr(sandbox, "SYSTEM", [*sandbox.SYSTEM, str(top)])
        box = sandbox.Sandbox([top / "data.csv"], [top / "class", top / "downloads"])
        with contextlib.closing(Process(box, Limits(seconds=1800))) as student:
            yield student, top


def error(student, code):
    *_, raised = student.run(code)
    return raised and raised[0]


def test_libraries_and_data_are_seen_and_nothing_private_is(confined):
    student, top = confined
    assert error(student, "import library, lsq_helpers, os; open('data.csv').read()") is None
    for name in PRIVATE:
        assert error(student, f"open({str(top / name)!r})") == "FileNotFoundError", name
    assert error(student, "os.environ['LECTURERS_TOKEN']") == "KeyError"


def test_only_the_scratch_folder_is_written_and_only_so_far(confined):
    student, top = confined
    for path in [top / LIBRARY, top / "class/new", top / "home/new", "data.csv"]:
        assert error(student, f"open({str(path)!r}, 'w')"), path
    assert error(student, "with open('mine', 'wb') as file: file.write(b'1')") is None
    assert error(student, "with open('mine', 'wb') as f: f.write(bytes(11 * 10**7))") == "OSError"


def test_there_is_no_network(confined):
    student, _ = confined
    with socket.create_server(("127.0.0.1", 0)) as listener:
        code = f"import socket; socket.create_connection({listener.getsockname()})"
        assert error(student, code) == "ConnectionRefusedError"


def test_time_is_limited_for_the_whole_submission_and_not_only_for_each_cell():
    with contextlib.closing(Process(sandbox.Sandbox(), Limits(seconds=1))) as student:
        for _ in range(1000):  # were each cell given its own time, this would take minutes
            with pytest.raises(Stopped, match="timed out"):
                student.run("import time; time.sleep(1000)")
        assert not student.running
