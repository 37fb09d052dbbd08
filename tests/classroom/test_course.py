"""`lsq-course`: installed outside the checkout, it delivers the chapters and spares every edit."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import urllib.error
import urllib.request
import venv
from pathlib import Path

import pytest

from lsq_helpers.classroom.course import deliver
from tests.browser.lab import wait_for_port
from tools import chapters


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


def pip(*arguments):
    options = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index"]
    subprocess.run([sys.executable, "-m", "pip", *map(str, arguments), *options], check=True)


@pytest.fixture(scope="module", params=["wheel", "git"])
def command(request, tmp_path_factory):
    """`lsq-course` in a new environment that borrows only the dependencies from this one."""
    home = tmp_path_factory.mktemp("installed")
    venv.create(home)
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    if request.param == "wheel":
        pip("wheel", chapters.ROOT, "--wheel-dir", home)
        (source,) = home.glob("*.whl")
    else:
        source = f"git+{chapters.ROOT.as_uri()}"
    pip("--python", home / "bin/python", "install", "--ignore-installed", source)
    assert (packages / "lsq_helpers/live/picture.js").exists()
    return home / "bin/lsq-course"


def test_the_installed_command_copies_unpaired_chapters_and_keeps_an_edit(command, tmp_path):
    def run():
        return subprocess.check_output(
            [command, "my course", "--no-launch"], cwd=tmp_path, text=True
        )

    assert run().count(": copied") == len(chapters.scripts())
    copies = sorted((tmp_path / "my course").glob("[!.]*"))
    assert [path.name for path in copies] == [f"{s.stem}.ipynb" for s in chapters.scripts()]
    assert not any("jupytext" in json.loads(path.read_bytes())["metadata"] for path in copies)
    copies[1].write_text("my work")
    assert f"{copies[1].name}: kept" in run()
    assert copies[1].read_text() == "my work"


def test_the_installed_command_opens_the_first_chapter_behind_a_token(command, tmp_path):
    own = dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR"], str(tmp_path))
    own |= {"BROWSER": "true", "JUPYTERLAB_DIR": str(Path(sys.prefix, "share/jupyter/lab"))}
    with subprocess.Popen(
        [command], cwd=tmp_path, env=os.environ | own, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            next(line for line in process.stderr if "is running at" in line)
            pattern = r"(http://127\.0\.0\.1:\d+)/lab/tree/00_start_here\.ipynb\?token=(\w+)"
            server, token = re.search(pattern, next(process.stderr)).groups()
            wait_for_port(int(server.rpartition(":")[2]), process)
            chapter = f"{server}/api/contents/00_start_here.ipynb"
            with urllib.request.urlopen(f"{chapter}?token={token}") as reply:
                assert json.load(reply)["type"] == "notebook"
            with pytest.raises(urllib.error.HTTPError, match="403") as refusal:
                urllib.request.urlopen(chapter)
            refusal.value.close()
        finally:
            process.terminate()
