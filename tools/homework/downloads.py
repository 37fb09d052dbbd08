"""Finds whose each file is, in a folder or a zip, as students, Canvas or Moodle name them."""

import contextlib
import re
import time
import unicodedata
import zipfile
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

MOST_BYTES = 50_000_000
MOODLE = re.compile(r"(?:.*?/)??([^/]+_\d+)_assignsubmission_[a-z]+_?/?(.*)", re.DOTALL)
CANVAS = re.compile(r"(?:.*/)?([^/]+?)(?:_LATE|_late)?(_[1-9]\d*)_[1-9]\d*_([^/]+)", re.DOTALL)
COPY_NUMBER = r" ?\(\d+\)"
UNSAFE = re.compile(r'^\.|[\x00-\x1f\x7f/\\<>"&%{}*?\[\]:|#\ud800-\udfff]')


@dataclass(frozen=True)
class File:
    origin: Path  # the folder or the zip
    member: str
    name: str  # as its owner would read it
    time: float
    renamed: bool = False

    def read(self) -> bytes:
        """At most one byte too many, and nothing from a link or a damaged entry."""
        with contextlib.suppress(Exception), contextlib.ExitStack() as stack:
            if self.origin.is_dir():
                path = self.origin / self.member
                file = stack.enter_context(path.open("rb"))
                return b"" if path.is_symlink() else file.read(MOST_BYTES + 1)
            archive = stack.enter_context(zipfile.ZipFile(self.origin))
            return stack.enter_context(archive.open(self.member)).read(MOST_BYTES + 1)
        return b""


def by_student(origin: Path, title: str) -> dict[str, list[File]]:
    """Each student's files, the newest first."""
    files = [file for file in _listed(origin) if not re.search(r"(^|/)(\.\w|__MACOSX)", file.name)]
    if not files:
        raise SystemExit(f"There is nothing to mark in {origin}.")
    usual = re.compile(rf"{re.escape(title)}(-\d\d?|{COPY_NUMBER})?\.ipynb", re.IGNORECASE)
    paths = [PurePosixPath(file.name) for file in files]
    repeats = Counter(path.name for path in paths)
    # If `a/hw1.ipynb` is a's, then `b/final.ipynb` beside it is b's.
    owners = {path.parent for path in paths if usual.fullmatch(path.name) and path.parent.name}
    students = defaultdict(list)
    for file in sorted(files, key=lambda file: (file.time, len(file.name)), reverse=True):
        path = PurePosixPath(file.name)
        folders = [part for part in path.parts[:-1] if part != title]
        beside_an_owner = any(o.parent == path.parent.parent for o in owners - {path.parent})
        if match := MOODLE.fullmatch(file.name) or CANVAS.fullmatch(file.name):
            student, renamed = "".join(match.groups()[:-1]), not usual.fullmatch(match.groups()[-1])
        elif folders and (usual.fullmatch(path.name) or repeats[path.name] > 1 or beside_an_owner):
            student, renamed = folders[-1], not usual.fullmatch(path.name)
        else:
            student = re.sub(rf"(?<=.){COPY_NUMBER}$", "", path.stem.removesuffix(".ipynb"))
            renamed = path.suffix != ".ipynb" or bool(usual.fullmatch(path.name))
        students[_as_folder_name(student)].append(replace(file, renamed=renamed))
    return dict(sorted(students.items()))


def _as_folder_name(student: str) -> str:
    student = unicodedata.normalize("NFC", student.strip() or "_")
    safe = UNSAFE.sub(lambda match: f"%{ord(match[0]):02X}", student)
    return safe.encode()[:240].decode(errors="ignore")


def _listed(origin: Path) -> list[File]:
    if origin.is_dir():
        found = {str(p.relative_to(origin)): p for p in origin.rglob("*") if p.is_file()}
        return [File(origin, name, name, path.stat().st_mtime) for name, path in found.items()]
    if not zipfile.is_zipfile(origin):
        raise SystemExit(f"{origin} is neither a folder nor a zip.")
    with zipfile.ZipFile(origin) as archive:
        return [
            File(origin, entry.filename, _decoded(entry), time.mktime((*entry.date_time, 0, 0, -1)))
            for entry in archive.infolist()
            if not entry.is_dir()
        ]


def _decoded(entry: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 and a Chinese Windows GBK, and neither says so."""
    name, says_utf8 = entry.filename, entry.flag_bits & 0x800
    for encoding in () if says_utf8 else ("utf-8", "gbk"):
        with contextlib.suppress(UnicodeError):
            name = entry.filename.encode("cp437").decode(encoding)
            break
    return name.replace("\\", "/")
