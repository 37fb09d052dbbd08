"""Runs the pages, gathers what Sphinx needs for each language, and hands it over."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbformat import NotebookNode

from lsq_helpers import language
from lsq_helpers.live import page

from .. import chapters
from . import addresses, chapter, downloads, exercises, front, manual, npm, running

MATHJAX = "4.1.3"


def build(site: Path, scripts: Sequence[Path], languages: Sequence[str], pieces: int | None) -> str:
    """Write the site with these chapters filled in, and return Sphinx's warnings.

    `pieces` limits the pieces of frames that are drawn for each figure; None draws them all.
    """
    with TemporaryDirectory() as scratch, ProcessPoolExecutor(_workers()) as pool:
        sources = {edition: Path(scratch, edition) for edition in languages}
        pages = {
            (edition, name): notebook
            for edition in languages
            for name, notebook in _pages(scripts, edition).items()
        }
        _add_static(Path(scratch, "static"), site)
        wheel = downloads.wheel(site)
        runs = [
            pool.submit(running.run, notebook, name, edition, pieces, site)
            for (edition, name), notebook in pages.items()
        ]
        for done, (run, (edition, name)) in enumerate(zip(runs, pages, strict=True), 1):
            if error := run.exception():
                raise SystemExit(f"{error}\nThe page {name} ({edition}) could not be run.")
            pages[edition, name] = run.result()
            print(f"{done} of {len(runs)}: {name} ({edition})", flush=True)

        for edition, source in sources.items():
            language.use(edition)
            shutil.copytree(manual.DOCS / "web", source)
            shutil.copytree(Path(scratch, "static"), source / "_static", dirs_exist_ok=True)
            (source / "notebooks").mkdir()
            for script in chapters.scripts():
                name = addresses.page(script)
                if notebook := pages.get((edition, name)):
                    chapter.finish(notebook, script, site)
                    downloads.notebook(script, site)
                _write(notebook or chapter.title_alone(script), source / f"{name}.ipynb")
            _write(pages[edition, "index"], source / "index.ipynb")
            (source / "run.md").write_text(front.how_to_run(wheel), "utf-8")
            manual.add(source)
        language.use("en")
        return "".join(pool.map(partial(_sphinx, site, languages), sources.values()))


def _workers() -> int:
    os.environ["OMP_NUM_THREADS"] = "1"  # the pages run side by side instead
    return min(8, os.process_cpu_count() or 1)


def _pages(scripts: Sequence[Path], edition: str) -> dict[str, NotebookNode]:
    language.use(edition)
    return {addresses.page(s): chapter.read(s) for s in scripts} | {"index": front.page()}


def _write(notebook: NotebookNode, path: Path) -> None:
    notebook.metadata.kernelspec = chapters.KERNEL
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    nbformat.write(notebook, path)


def _add_static(static: Path, site: Path) -> None:
    """Everything goes into the site, so that a reader's browser asks no other host for it."""
    parts = r"LICENSE|(startup|core|input/tex|output/chtml|a11y/assistive-mml)\.js|input/tex/.*"
    npm.fetch(f"mathjax@{MATHJAX}", parts, static / "mathjax")
    font = static / "mathjax/fonts/mathjax-tex-font"
    npm.fetch(f"@mathjax/mathjax-tex-font@{MATHJAX}", r"chtml\.js|chtml/.*", font)
    (static / "figure.js").write_text(page.SCRIPT, "utf-8")
    (static / "figure.css").write_text(page.STYLE_SHEET, "utf-8")
    shutil.copy(chapters.ROOT / "lsq_helpers/classroom/lab/folds.css", static)
    exercises.add_static(static, site)


def _sphinx(site: Path, languages: Sequence[str], source: Path) -> str:
    edition, built = source.name, source / "_build/html"
    sphinx = [sys.executable, "-m", "sphinx", "--quiet", "--doctree-dir", str(built.parent)]
    options = [f"--define=edition={edition}", f"--define=editions={','.join(languages)}"]
    finished = subprocess.run(
        [*sphinx, *options, source, built],
        cwd=chapters.ROOT,  # where Sphinx finds theme.py
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )
    if finished.returncode:
        raise SystemExit(finished.stderr)
    shutil.copytree(built, site / addresses.FOLDERS[edition], dirs_exist_ok=True)
    return finished.stderr
