"""Takes files from npm's packages."""

import re
import shutil
import subprocess
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory


def fetch(package: str, files: str, folder: Path) -> None:
    """Put into `folder` the files of `name@version` whose paths match the pattern `files`."""
    if not (npm := shutil.which("npm")):
        raise SystemExit(f"The web edition takes {package} from npm, and npm is not on PATH.")
    with TemporaryDirectory() as scratch:
        subprocess.check_output([npm, "pack", "--silent", "--prefer-offline", package], cwd=scratch)
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
            members = [m for m in archive if re.fullmatch(f"package/({files})", m.name)]
            archive.extractall(scratch, members, filter="data")
        shutil.copytree(Path(scratch, "package"), folder, dirs_exist_ok=True)
