"""A learner's folder through upgrades, interruptions and damage: no work is ever lost."""

import hashlib
import json
import resource
import subprocess
import sys

import pytest

from lsq_helpers.classroom import course
from lsq_helpers.classroom.delivery import FIRST_RELEASE, RECORD, deliver, fingerprint
from tests.repository import first_release

COMMAND = [sys.executable, "-c", "from lsq_helpers.classroom.course import main; main()"]


def test_an_upgrade_replaces_only_what_the_learner_left_alone(tmp_path):
    first, second = ({"a.ipynb": text, "b.ipynb": text} for text in (b"one", b"two"))
    assert list(deliver(first, tmp_path)) == ["a.ipynb: copied", "b.ipynb: copied"]
    (tmp_path / "b.ipynb").write_bytes(b"mine")
    assert list(deliver(first, tmp_path))[1] == "b.ipynb: kept, with your changes"

    updated, kept = deliver(second, tmp_path)
    (beside,) = tmp_path.glob("b_new_*.ipynb")
    assert updated == "a.ipynb: updated" and beside.name in kept
    assert (tmp_path / "a.ipynb").read_bytes() == beside.read_bytes() == b"two"

    beside.write_bytes(b"also mine")
    list(deliver(second, tmp_path))
    assert [(tmp_path / "b.ipynb").read_bytes(), beside.read_bytes()] == [b"mine", b"also mine"]


def test_a_file_that_was_there_first_is_kept(tmp_path):
    (tmp_path / "a.ipynb").write_bytes(b"mine")
    for _ in range(2):
        assert "kept" in "".join(deliver({"a.ipynb": b"one"}, tmp_path))
    assert (tmp_path / "a.ipynb").read_bytes() == b"mine"


def saved_by_jupyterlab(path, change=lambda cells: None):
    notebook = json.loads(path.read_bytes())
    notebook["metadata"]["language_info"] = {"name": "python"}
    for cell in notebook["cells"]:
        cell["metadata"] |= {"editable": True, "tags": cell["metadata"].get("tags", [])}
        cell |= {"outputs": []} if "outputs" in cell else {}
    notebook["cells"].append({"cell_type": "code", "metadata": {}, "source": []})
    change(notebook["cells"])
    path.write_text(json.dumps(notebook))
    return path.read_bytes()


def test_a_folder_made_by_the_first_release_upgrades_with_nothing_lost(tmp_path):
    release, folder = first_release(tmp_path / "release"), tmp_path / "course"
    old = [sys.executable, "-c", "from lsq_helpers.course import main; main()"]
    subprocess.run([*old, folder, "--no-launch"], cwd=release, check=True)
    untouched, opened, answered, resliced, *_ = copies = sorted(folder.glob("*.ipynb"))
    assert json.loads(FIRST_RELEASE.read_bytes()) == {
        hashlib.sha256(path.read_bytes()).hexdigest(): fingerprint(path.read_bytes())
        for path in copies
    }
    saved_by_jupyterlab(opened)
    work = {
        answered: saved_by_jupyterlab(answered, lambda cells: cells[2]["source"].append("# mine")),
        resliced: saved_by_jupyterlab(resliced, lambda cells: cells[0]["metadata"].clear()),
    }
    latest = course.course_files()
    for _ in range(2):
        list(deliver(latest, folder))
        for path in (untouched, opened):
            assert path.read_bytes() == latest[path.name]
        for path, content in work.items():
            (beside,) = folder.glob(f"{path.stem}_new_*")
            assert (path.read_bytes(), beside.read_bytes()) == (content, latest[path.name])


def test_a_chapter_that_was_only_run_keeps_its_outputs_until_the_course_changes(tmp_path):
    first, second = list(course.course_files().values())[:2]
    list(deliver({"a.ipynb": first}, tmp_path))
    ran = saved_by_jupyterlab(tmp_path / "a.ipynb")
    assert list(deliver({"a.ipynb": first}, tmp_path)) == ["a.ipynb: up to date"]
    assert (tmp_path / "a.ipynb").read_bytes() == ran
    assert list(deliver({"a.ipynb": second}, tmp_path)) == ["a.ipynb: updated"]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != RECORD}


def test_a_write_that_is_cut_short_leaves_no_half_file(tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    command = [*COMMAND, tmp_path, "--no-launch"]
    stopped = subprocess.run(command, preexec_fn=limit, capture_output=True, text=True)
    assert stopped.returncode and "Cannot write the chapters" in stopped.stderr
    assert contents(tmp_path).items() < course.course_files().items()
    name, content = next(iter(course.course_files().items()))
    (tmp_path / name).write_bytes(content[:1000])
    together = [subprocess.Popen(command) for _ in range(2)]
    assert [process.wait() for process in together] == [0, 0]
    assert contents(tmp_path) == course.course_files()


def test_the_command_finds_the_course_that_it_is_run_inside(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["lsq-course", "--no-launch"])
    (tmp_path / "least-squares/my data").mkdir(parents=True)
    for place in (".", "least-squares", "least-squares/my data"):
        monkeypatch.chdir(tmp_path / place)
        course.main()
    assert list(tmp_path.rglob(RECORD)) == [tmp_path / "least-squares" / RECORD]


@pytest.mark.parametrize("record", [b"[]", b"{", b"\xff", b'{"a.ipynb": []}', b"null"])
def test_a_damaged_record_gets_a_message(tmp_path, record):
    (tmp_path / RECORD).write_bytes(record)
    with pytest.raises(ValueError, match="is damaged"):
        list(deliver({"a.ipynb": b"one"}, tmp_path))


def test_a_folder_that_is_up_to_date_is_not_written_to(tmp_path):
    list(deliver({"a.ipynb": b"one"}, tmp_path))
    before = [path.stat().st_mtime_ns for path in (tmp_path, *tmp_path.iterdir())]
    assert list(deliver({"a.ipynb": b"one"}, tmp_path)) == ["a.ipynb: up to date"]
    assert [path.stat().st_mtime_ns for path in (tmp_path, *tmp_path.iterdir())] == before


def test_a_renamed_or_withdrawn_chapter_is_kept_and_named(tmp_path):
    list(deliver({"01_old.ipynb": b"one", "02_gone.ipynb": b"two"}, tmp_path))
    assert list(deliver({"01_new.ipynb": b"one"}, tmp_path))[1:] == [
        "01_old.ipynb: kept, but it is now called 01_new.ipynb",
        "02_gone.ipynb: kept, but it is no longer part of the course",
    ]
    assert len(contents(tmp_path)) == 3
