"""The bubblewrap command that shows a student's code Python, its libraries and nothing else."""

import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import matplotlib

from ..chapters import ROOT

SYSTEM = ["/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/fonts", "/etc/ld.so.cache"]
CODE = ["lsq_helpers", "tools/homework"]
SCRATCH, COURSE = "/scratch", "/course"
SCRATCH_BYTES = 100_000_000
ENVIRONMENT = {
    "PATH": "/usr/bin:/bin",
    "PYTHONUTF8": "1",
    "OMP_NUM_THREADS": "1",
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "PIP_NO_INDEX": "1",  # a `%pip install` fails at once
}


@dataclass(frozen=True)
class Sandbox:
    """How to start Python for a student. `files` are the set's data, for the scratch folder."""

    files: Sequence[Path] = ()
    private: Sequence[Path] = ()
    confined: bool = True

    def start(self, arguments: Sequence[str], scratch: Path, stdin: int) -> subprocess.Popen[bytes]:
        """`scratch` is an empty folder, of which confined code sees a copy at most."""
        cache = scratch / ".matplotlib"
        cache.mkdir()
        # Without its list of fonts, matplotlib takes seconds to import.
        for font_list in Path(matplotlib.get_cachedir()).glob("fontlist*.json"):
            shutil.copy(font_list, cache)
        for file in self.files:
            file.copy_into(scratch)
        python, home, paths = [sys.executable], str(scratch), [str(ROOT)]
        if self.confined:
            python = [*self._bubblewrap(scratch), str(_interpreter()), "-S"]
            home, paths = SCRATCH, [COURSE, *map(str, _libraries())]
        places = {"HOME": home, "TMPDIR": home, "MPLCONFIGDIR": f"{home}/{cache.name}"}
        return subprocess.Popen(
            [*python, *arguments],
            cwd=scratch,
            env=ENVIRONMENT | places | {"PYTHONPATH": ":".join(paths)},
            stdin=stdin,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )

    def _bubblewrap(self, scratch: Path) -> list[str]:
        if not (program := shutil.which("bwrap")):
            raise FileNotFoundError("There is no bwrap on the PATH.")
        base = Path(sys.base_prefix).resolve()
        shown = {*map(Path, SYSTEM), base / "lib", base / sys.platlibdir, _interpreter()}
        shown = {path for path in (*shown, *_libraries()) if path.exists()}
        # A private folder may lie inside one that is shown, and hold another that is shown.
        private = {path.resolve() for path in (ROOT, Path.home(), *self.private) if path.is_dir()}
        covered = {path for path in private - shown if shown & set(path.parents)}
        command = [program, "--unshare-all", "--unshare-user"]
        command += ["--cap-drop", "ALL", "--die-with-parent", "--new-session"]
        command += ["--proc", "/proc", "--dev", "/dev"]
        for path in map(str, sorted(shown | covered)):
            command += ["--tmpfs", path] if Path(path) in covered else ["--ro-bind", path, path]
        for folder in CODE:
            command += ["--ro-bind", str(ROOT / folder), f"{COURSE}/{folder}"]
        for folder in (SCRATCH, "/dev/shm"):
            command += ["--size", str(SCRATCH_BYTES), "--tmpfs", folder]
        for file in filter(Path.is_file, scratch.rglob("*")):
            command += ["--ro-bind", str(file), f"{SCRATCH}/{file.relative_to(scratch)}"]
        for folder in (*map(str, covered), "/proc", "/dev", "/"):
            command += ["--remount-ro", folder]
        return [*command, "--disable-userns", "--chdir", SCRATCH]


def _interpreter() -> Path:
    """Python itself, since a virtual environment's link to it may pass through private folders."""
    name = f"python{sys.version_info.major}.{sys.version_info.minor}"
    return Path(sys.base_prefix, "bin", name).resolve()


def _libraries() -> list[Path]:
    """Not all of `sys.path`, because an editable install puts the checkout there."""
    folders = [Path(entry) for entry in sys.path]
    return [f.resolve() for f in folders if f.name in ("site-packages", "dist-packages")]
