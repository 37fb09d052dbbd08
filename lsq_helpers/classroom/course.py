"""Copy the chapters into a folder of your own and open them. Your edits are never overwritten."""

import argparse
import hashlib
import json
import sys
from collections.abc import Iterator
from pathlib import Path

PACKAGE = Path(__file__).parent.parent
RECORD = ".lsq-course.json"  # each chapter's checksum as delivered, to tell an edit from an upgrade
CHAPTER = "[0-9][0-9]_*.ipynb"


def packaged_chapters() -> dict[str, bytes]:
    # A wheel carries the chapters inside the package; a checkout has them beside it.
    inside = PACKAGE / "notebooks"
    folder = inside if inside.is_dir() else PACKAGE.parent / "notebooks"
    return {path.name: path.read_bytes() for path in sorted(folder.glob(CHAPTER))}


def deliver(chapters: dict[str, bytes], folder: Path) -> Iterator[str]:
    """Write each chapter unless the copy in `folder` has been changed, and say what was done."""
    folder.mkdir(parents=True, exist_ok=True)
    record = folder / RECORD
    delivered = json.loads(record.read_text("utf-8")) if record.exists() else {}
    for name, content in chapters.items():
        path, latest = folder / name, _checksum(content)
        present = _checksum(path.read_bytes()) if path.exists() else None
        if present == latest:
            yield f"{name}: up to date"
        elif present in (None, delivered.get(name)):
            path.write_bytes(content)
            yield f"{name}: {'updated' if present else 'copied'}"
        elif delivered.get(name) == latest:
            yield f"{name}: kept, with your changes"
            continue
        else:
            beside = path.with_stem(f"{path.stem}_new_{latest[:6]}")
            if not beside.exists():
                beside.write_bytes(content)
            yield f"{name}: kept, with your changes; the new version is {beside.name}"
            continue
        delivered[name] = latest
    record.write_text(json.dumps(delivered, indent=1), "utf-8")


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def open_lab(root: str | Path, subfolder: str = ".") -> None:
    """Serve `root` on localhost, with a token, and open the first chapter in `subfolder`."""
    from jupyterlab.labapp import LabApp

    first = min(Path(root, subfolder).glob(CHAPTER)).relative_to(root)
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
        "folder", nargs="?", type=Path, default="least-squares", help="default: %(default)s"
    )
    parser.add_argument("--no-launch", action="store_true", help="only copy the chapters")
    options = parser.parse_args()
    folder = options.folder.expanduser()
    try:
        print(*deliver(packaged_chapters(), folder), sep="\n")
    except OSError as error:
        sys.exit(f"Cannot write the chapters to {folder}: {error}")
    except json.JSONDecodeError:
        sys.exit(f"{folder / RECORD} is damaged. Delete it and try again; your edits will be kept.")
    print(f"The course is in {folder.resolve()}")
    if not options.no_launch:
        open_lab(folder)
