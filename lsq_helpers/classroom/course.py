"""Copy the chapters into a folder of your own and open them. Your edits are never overwritten."""

import argparse
import sys
from pathlib import Path

from .delivery import RECORD, deliver, with_pages

PACKAGE = Path(__file__).parent.parent
# A wheel carries the chapters inside the package; a checkout has them beside it.
SOURCES = PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent
CHAPTER = "[0-9][0-9]*.ipynb"


def course_files() -> dict[str, bytes]:
    chapters = sorted((SOURCES / "notebooks").glob(CHAPTER))
    return with_pages({path.name: path.read_bytes() for path in chapters}, SOURCES / "docs")


def usual_folder() -> Path:
    """The course that we are inside, or else a new one."""
    here = Path.cwd()
    courses = (folder for folder in (here, *here.parents) if (folder / RECORD).exists())
    return next(courses, Path("least-squares"))


def open_lab(root: str | Path, subfolder: str = ".") -> None:
    """Serve `root` on localhost, with a token, and open the first chapter in `subfolder`."""
    from jupyterlab.labapp import LabApp

    first = min(Path(root, subfolder).glob("00_*.ipynb")).relative_to(root)
    LabApp.launch_instance(
        [
            "--ip=127.0.0.1",
            "--allow-root",
            f"--ServerApp.root_dir={Path(root).resolve()}",
            f"--LabApp.default_url=/lab/tree/{first.as_posix()}",
        ]
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="lsq-course", description=__doc__)
    parser.add_argument(
        "folder", nargs="?", type=Path, help="default: the course you are in, or least-squares"
    )
    parser.add_argument("--no-launch", action="store_true", help="only copy the chapters")
    options = parser.parse_args()
    folder = (options.folder or usual_folder()).expanduser()
    try:
        print(*deliver(course_files(), folder), sep="\n")
    except OSError as error:
        sys.exit(f"Cannot write the chapters to {folder}: {error}")
    except ValueError as error:
        sys.exit(str(error))
    print(f"The course is in {folder.resolve()}")
    if not options.no_launch:
        open_lab(folder)
