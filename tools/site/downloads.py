"""The files that a reader can take away."""

import shutil
import subprocess
import sys
from pathlib import Path

from lsq_helpers import language

from .. import chapters
from . import addresses


def wheel(site: Path) -> Path:
    """Build the whole course, with its package and its notebooks in every language."""
    folder = site / "downloads"
    command = [sys.executable, "-m", "hatchling", "build", "--target=wheel", "--directory", folder]
    subprocess.run([*map(str, command)], cwd=chapters.ROOT, check=True)
    (built,) = folder.glob("*.whl")
    return built


def notebook(script: Path, site: Path) -> None:
    target = site / addresses.FOLDERS[language.current] / addresses.download(script)
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(addresses.stored(script), target)
