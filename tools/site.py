"""Build the web edition: run the chapters with their frames packed in, then hand them to Sphinx."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from lsq_helpers.live.widget import HERE as LIVE
from lsq_helpers.live.widget import WIDGET_VIEW

from . import chapters

DOCS = chapters.ROOT / "docs"
MATHJAX = "mathjax@3.2.2"
FIGURE_BYTES = 2_200_000  # for each page; the text, theme and MathJax share the rest of 5 MB
ON_THE_WEB = (
    "On this page the sliders work, some in coarser steps. Dragging points, changing the code and "
    "checking exercises need a kernel: see [how to run the course](../docs/running.md)."
)
NEEDS_KERNEL = "*This form needs a kernel: open the chapter in JupyterLab to use your own file.*"


def write_page(folder: Path, script: Path) -> None:
    notebook = chapters.read(script)
    stored = script.with_suffix(".ipynb").read_text("utf-8")
    budget = FIGURE_BYTES // max(1, stored.count("Still picture"))
    prelude = (
        f"import sys; sys.path.append({str(chapters.ROOT)!r})\n"
        f"from tools.web_figure import install; install({budget})"
    )
    notebook.cells.insert(0, nbformat.v4.new_code_cell(prelude))
    chapters.run(notebook)
    del notebook.cells[0]
    for cell in notebook.cells:
        cell.source = re.sub(r"(?m)^First choose \*\*Run ▸ Run All.*", ON_THE_WEB, cell.source)
        for output in cell.get("outputs", []):
            if WIDGET_VIEW in output.get("data", {}):
                output.data = {"text/markdown": NEEDS_KERNEL}
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    nbformat.write(notebook, folder / f"{script.stem}.ipynb")


def fetch_mathjax(folder: Path) -> None:
    """MathJax goes into the site, so that a reader's browser asks no other host for it."""
    if not (npm := shutil.which("npm")):
        raise SystemExit("The web edition takes MathJax from npm, and npm is not on PATH.")
    with TemporaryDirectory() as scratch:
        subprocess.check_output([npm, "pack", "--silent", MATHJAX], cwd=scratch)
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
            needed = re.compile(
                r"package/(LICENSE|es5/(tex-chtml\.js|input/tex|output/chtml|a11y))"
            )
            members = [member for member in archive if needed.match(member.name)]
            archive.extractall(scratch, members, filter="data")
        shutil.copytree(Path(scratch, "package"), folder)


def build(site: Path) -> None:
    os.environ["OMP_NUM_THREADS"] = "1"  # the chapters run side by side instead
    with TemporaryDirectory() as scratch:
        source, static = Path(scratch, "source"), Path(scratch, "source/_static")
        shutil.copytree(DOCS / "web", source)
        shutil.copytree(DOCS, source / "docs", ignore=shutil.ignore_patterns("web"))
        for name in ("README.md", "CHANGELOG.md"):
            # The Binder badge is a picture on another host.
            text = (chapters.ROOT / name).read_text("utf-8")
            (source / name).write_text(re.sub(r"!\[(.*?)\]\(https:.*?\)", r"\1", text), "utf-8")
        for name in ("picture.js", "figure.css"):
            shutil.copy(LIVE / name, static)
        fetch_mathjax(static / "mathjax")
        (source / "notebooks").mkdir()
        with ProcessPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
            list(pool.map(partial(write_page, source / "notebooks"), chapters.scripts()))
        sphinx = [sys.executable, "-m", "sphinx", "--quiet", "--fail-on-warning"]
        built = Path(scratch, "site")
        subprocess.run([*sphinx, "-d", Path(scratch, "doctrees"), source, built], check=True)
        shutil.rmtree(site, ignore_errors=True)
        shutil.copytree(built, site)
    print(f"Open {site / 'index.html'}")


if __name__ == "__main__":
    build(chapters.ROOT / "build" / "site")
