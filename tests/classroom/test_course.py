"""`lsq-course`: installed outside the checkout, it delivers the chapters and spares every edit."""

import json
import os
import re
import subprocess
import sys
import urllib.error
import urllib.request
import venv
from pathlib import Path

import pytest

from tests.browser.lab import wait_for_port
from tests.repository import commit, copy_working_tree
from tools import chapters


def pip(*arguments):
    options = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index"]
    subprocess.run([sys.executable, "-m", "pip", *map(str, arguments), *options], check=True)


@pytest.fixture(scope="module", params=["wheel", "git"])
def command(request, tmp_path_factory):
    """`lsq-course` in a new environment that borrows only the dependencies from this one."""
    home = tmp_path_factory.mktemp("installed")
    venv.create(home)
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(str(Path(pytest.__file__).parent.parent))
    if request.param == "wheel":
        pip("wheel", chapters.ROOT, "--wheel-dir", home)
        (source,) = home.glob("*.whl")
    else:
        commit(copy_working_tree(home / "repository"))
        source = f"git+{(home / 'repository').as_uri()}"
    pip("--python", home / "bin/python", "install", "--ignore-installed", source)
    assert (home / "share/jupyter/labextensions/lsq-helpers/package.json").exists()
    return home / "bin/lsq-course"


def broken_links(folder):
    text = "".join(page.read_text("utf-8") for page in folder.glob("[!.]*"))
    targets = re.findall(r"\]\(([\w./-]+\.(?:ipynb|md))\b", text)
    return {target for target in targets if not (folder / target).exists()}


def test_the_installed_command_copies_unpaired_chapters_and_keeps_an_edit(command, tmp_path):
    def run():
        return subprocess.check_output(
            [command, "my course", "--no-launch"], cwd=tmp_path, text=True
        )

    assert run().count(": copied") == len(chapters.scripts()) + 2
    copies = sorted((tmp_path / "my course").glob("*.ipynb"))
    assert not broken_links(tmp_path / "my course")
    assert [path.name for path in copies] == [f"{s.stem}.ipynb" for s in chapters.scripts()]
    assert not any("jupytext" in json.loads(path.read_bytes())["metadata"] for path in copies)
    copies[1].write_text("my work")
    assert f"{copies[1].name}: kept" in run()
    assert copies[1].read_text() == "my work"


def test_the_chinese_edition_is_delivered_with_working_links_and_is_remembered(command, tmp_path):
    subprocess.run([command, tmp_path, "--no-launch", "--lang", "zh"], check=True)
    again = subprocess.check_output([command, tmp_path, "--no-launch"], text=True)
    assert again.count("已是最新") == len(chapters.scripts()) + 2
    copies = sorted(tmp_path.glob("*.ipynb"))
    assert [path.name for path in copies] == [f"{s.stem}_zh.ipynb" for s in chapters.scripts()]
    assert not broken_links(tmp_path)


def test_the_installed_package_runs_a_chapter_and_holds_no_homework(command, tmp_path):
    subprocess.run([command, tmp_path, "--no-launch"], check=True)
    cells = chapters.read(tmp_path / "07_ridge_vs_lasso.ipynb").cells
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    (tmp_path / "chapter.py").write_text("\n".join([*code, "print(lsq.__file__)"]), "utf-8")
    printed = subprocess.check_output(
        [command.with_name("python"), "chapter.py"],
        cwd=tmp_path,
        env=os.environ | {"MPLBACKEND": "agg"},
        text=True,
    )
    assert "not tried yet" in printed
    package = Path(printed.splitlines()[-1]).parent
    assert package.is_relative_to(command.parent.parent)
    assert not list(package.rglob("*homework*"))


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
