"""Gathers what the browser's worker needs: Python, NumPy and the checker."""

import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import numpy as np

from lsq_helpers import language

from .. import chapters
from . import npm

VERSION = "314.0.8"
PYTHON, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"  # those of that Pyodide
SOURCES = chapters.ROOT / "docs/web/exercises"
CACHE = chapters.ROOT / "build" / "site-cache"
ATTEMPT = Path(__file__).with_name("attempt.py")
# The package's own __init__.py needs SciPy, and Python can do without it.
CHECKER = ["lsq_helpers/classroom/checker.py", "lsq_helpers/classroom/clues.py"]
LANGUAGE = "lsq_helpers/language/__init__.py"


def fetch(folder: Path) -> None:
    files = r"pyodide\.(mjs|asm\..*)|pyodide-lock\.json|python_stdlib\.zip|package\.json"
    npm.fetch(f"pyodide@{VERSION}", files, folder)
    shutil.copy(_numpy(), folder / "numpy.zip")
    shutil.copy(SOURCES / "worker.js", folder)
    with ZipFile(folder / "checker.zip", "w") as archive:
        archive.write(ATTEMPT, ATTEMPT.name)
        for path in [*CHECKER, LANGUAGE]:
            archive.write(chapters.ROOT / path, path)


def _numpy() -> Path:
    """The latest wheel for Pyodide. It is fetched again when the course's own NumPy changes."""
    cache = CACHE / f"numpy-{np.__version__}-{PLATFORM}"
    if not any(cache.glob("*.whl")):
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:"]
        target = [f"--platform={PLATFORM}", f"--python-version={PYTHON}", f"--dest={cache}"]
        subprocess.run([*pip, *target, "numpy"], check=True)
    return next(cache.glob("*.whl"))


def words() -> dict[str, str]:
    """The worker's messages in the current language, since it has no Babel to read them."""
    if language.current == "en":
        return {}
    sources = [ATTEMPT, *(chapters.ROOT / path for path in CHECKER)]
    catalogues = [language.catalogue(source, language.current) for source in sources]
    return {english: text for catalogue in catalogues for english, text in catalogue.items()}
