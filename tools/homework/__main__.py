"""Sets homework for a class, and marks it. docs/homework.md is the manual."""

import argparse
from pathlib import Path

from lsq_helpers.language import LANGUAGES

from .connection import Limits


def main() -> None:
    options = _parser().parse_args()
    if not options.folder:
        raise SystemExit("Name the class's folder, as in CLASS=~/autumn.")
    try:
        from . import batch, folder, sets
    except ModuleNotFoundError as error:
        raise SystemExit(f"{error}. Install the extra: pip install -e '.[marking]'") from None
    root = _resolved(options.folder)
    if options.command == "release":
        folder.release(root, sets.scripts(), options.lang)
    else:
        batch.marks(
            folder.Assignment(root, options.set),
            _resolved(options.origin) if options.origin else None,
            Limits(options.seconds, options.cell_seconds, options.megabytes),
            confined=not options.unconfined,
            jobs=options.jobs,
        )


def _resolved(path: str) -> Path:
    return Path(path).expanduser().resolve()  # make passes a ~ on as it is


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m tools.homework", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    release = commands.add_parser("release", help="write the sets into a class's folder")
    marks = commands.add_parser("marks", help="mark one set")
    for command in (release, marks):
        command.add_argument("folder", metavar="CLASS", help="the class's folder")
    release.add_argument("--lang", choices=LANGUAGES, default="en")
    marks.add_argument("set", metavar="SET", help="such as hw1")
    marks.add_argument(
        "origin",
        metavar="FROM",
        nargs="?",
        help="a folder or a zip of notebooks; without it, only the table and feedback are renewed",
    )
    for option, default, meaning in [
        ("--seconds", Limits.seconds, "time for a whole submission"),
        ("--cell-seconds", Limits.cell_seconds, "processor time for one cell or one call"),
        ("--megabytes", Limits.megabytes, "memory for a student's process"),
    ]:
        marks.add_argument(option, type=positive, default=default, help=f"{meaning} ({default})")
    marks.add_argument("--jobs", type=positive, help="submissions at a time (one for each core)")
    marks.add_argument(
        "--unconfined",
        action="store_true",
        help="run students' code without bubblewrap, with all your own rights",
    )
    return parser


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        raise SystemExit(str(error)) from None
    except KeyboardInterrupt:
        raise SystemExit("Stopped. The marks so far are in the gradebook.") from None
