"""Copy the chapters into a folder of your own and open them. Your edits are never overwritten."""

import argparse
import os
import sys
from pathlib import Path

from .. import language
from ..language import translator
from .delivery import RECORD, deliver, with_pages

_ = translator(__file__)

PACKAGE = Path(__file__).parent.parent
# A wheel carries the chapters inside the package; a checkout has them beside it.
SOURCES = PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent
# The editions can share a folder: each has its own record, and its own names for the chapters.
RECORDS = {"en": RECORD, "zh": ".lsq-course.zh.json"}


def chapters_of(edition: str) -> list[Path]:
    folder = SOURCES / "notebooks" / ("" if edition == "en" else edition)
    return sorted(folder.glob("[0-9][0-9]*.ipynb"))


def course_files(edition: str = "en") -> dict[str, bytes]:
    chapters = {path.name: path.read_bytes() for path in chapters_of(edition)}
    return with_pages(chapters, SOURCES / "docs")


def editions_in(folder: Path) -> list[str]:
    return [edition for edition, record in RECORDS.items() if (folder / record).exists()]


def usual_folder() -> Path:
    """The course that we are inside, or else a new one."""
    here = Path.cwd()
    return next(filter(editions_in, (here, *here.parents)), Path("least-squares"))


def open_lab(root: str | Path, subfolder: str = ".", edition: str = "en") -> None:
    """Serve `root` on localhost, with a token, and open the first chapter in `subfolder`."""
    from jupyterlab.labapp import LabApp

    if edition != "en":  # a default for JupyterLab's menus, which leaves the user's settings alone
        folders = [os.environ.get("JUPYTER_CONFIG_PATH"), str(Path(__file__).with_name(edition))]
        os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, folders))
    first = Path(subfolder, chapters_of(edition)[0].name)
    LabApp.launch_instance(
        [
            "--ip=127.0.0.1",
            "--allow-root",
            "--MappingKernelManager.transport_encryption=auto",  # from other users of the machine
            f"--ServerApp.root_dir={Path(root).resolve()}",
            f"--LabApp.default_url=/lab/tree/{first.as_posix()}",
        ]
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="lsq-course", description=__doc__)
    parser.add_argument(
        "folder", nargs="?", type=Path, help="default: the course you are in, or least-squares"
    )
    parser.add_argument(
        "--lang", choices=language.LANGUAGES, help="zh for Chinese; default: as before, or English"
    )
    parser.add_argument("--no-launch", action="store_true", help="only copy the chapters")
    options = parser.parse_args()
    folder = (options.folder or usual_folder()).expanduser()
    edition = options.lang or [*editions_in(folder), "en"][0]
    if edition != "en":
        language.use(edition)
    try:
        print(*deliver(course_files(edition), folder, RECORDS[edition]), sep="\n")
    except OSError as error:
        sys.exit(_(t"Cannot write the chapters to {folder}: {error}"))
    except ValueError as error:
        sys.exit(str(error))
    print(_(t"The course is in {folder.resolve()}"))
    if not options.no_launch:
        open_lab(folder, edition=edition)
