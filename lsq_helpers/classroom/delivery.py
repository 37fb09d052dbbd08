"""Puts the course's files into a learner's folder, and never overwrites the learner's work."""

import hashlib
import json
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from ..language import translator

_ = translator(__file__)

RECORD = ".lsq-course.json"  # each file's fingerprint as delivered, to tell an edit from an upgrade
PAGES = ("glossary.md", "tables.md")  # the pages of the manual that chapters link to
# Release 0.1.0 recorded checksums of bytes. This gives the fingerprint for each of them.
FIRST_RELEASE = Path(__file__).with_name("first_release.json")


def with_pages(chapters: Mapping[str, bytes], docs: Path) -> dict[str, bytes]:
    """The chapters and the pages that they link to, as they lie side by side in one folder."""
    files = {name: re.sub(rb"\]\((\.\./)+docs/", b"](", text) for name, text in chapters.items()}
    return files | {name: (docs / name).read_bytes() for name in PAGES}


def deliver(files: Mapping[str, bytes], folder: Path, record: str = RECORD) -> Iterator[str]:
    """Write each file unless the copy in `folder` has been edited, and say what was done."""
    folder.mkdir(parents=True, exist_ok=True)
    recorded = _read_record(folder / record)
    delivered = dict(recorded)
    for name, content in files.items():
        path, latest = folder / name, fingerprint(content)
        present = path.read_bytes() if path.exists() else None
        if present is not None and fingerprint(present) == latest:
            yield _(t"{name}: up to date")
        elif present is None or (name.endswith(".ipynb") and content.startswith(present)):
            write_whole(path, content)  # it is missing, or a copy that was cut short
            yield _(t"{name}: copied")
        elif recorded.get(name) in (fingerprint(present), _checksum(present)):
            write_whole(path, content)
            yield _(t"{name}: updated")
        elif recorded.get(name) == latest:
            yield _(t"{name}: kept, with your changes")
        else:
            beside = path.with_stem(f"{path.stem}_new_{latest[:6]}")
            if not beside.exists():
                write_whole(beside, content)
            yield _(t"{name}: kept, with your changes; the new version is {beside.name}")
            continue
        delivered[name] = latest
    for name in sorted(recorded.keys() - files.keys()):
        if (folder / name).exists():
            number = name.partition("_")[0]
            heirs = [other for other in files if other.startswith(f"{number}_")]
            if heirs:
                yield _(t"{name}: kept, but it is now called {heirs[0]}")
            else:
                yield _(t"{name}: kept, but it is no longer part of the course")
    if delivered != recorded:
        write_whole(folder / record, json.dumps(delivered, indent=1).encode())


def _read_record(path: Path) -> dict[str, str]:
    translated = json.loads(FIRST_RELEASE.read_bytes())
    try:
        record = json.loads(path.read_bytes()) if path.exists() else {}
        return {name: translated.get(mark, mark) for name, mark in record.items()}
    except ValueError, AttributeError, TypeError:
        raise ValueError(
            _(t"{path} is damaged. Delete it and try again; your edits will be kept.")
        ) from None


def fingerprint(content: bytes) -> str:
    """A checksum of what a person wrote. Opening, running and saving a notebook leave it alone."""
    try:
        written = [
            (
                cell["cell_type"],
                "".join(cell["source"]),
                cell["metadata"].get("slideshow", {}).get("slide_type") or None,
                cell["metadata"].get("tags", []),
                cell.get("attachments", {}),
            )
            for cell in json.loads(content)["cells"]
            if cell["source"] not in ("", [])  # running the last cell adds an empty one
        ]
    except ValueError, LookupError, TypeError, AttributeError:  # it is no notebook
        return _checksum(content)
    return _checksum(json.dumps(written, sort_keys=True).encode())


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def write_whole(path: Path, content: bytes) -> None:
    """Whenever this is stopped, the file is either as it was or complete."""
    part = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with part.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)
