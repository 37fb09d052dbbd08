"""Where things are, in the edition of the current language. Paths start at that edition's top."""

import tomllib
from pathlib import Path

from lsq_helpers import language

from .. import chapters, links, translation

FOLDERS = {"en": "", "zh": "zh/"}


def top() -> str:
    """The top of the whole site, where the English edition and the manual are."""
    return "../" * FOLDERS[language.current].count("/")


def page(script: Path) -> str:
    return f"notebooks/{script.stem}"


def stored(script: Path) -> Path:
    """The chapter's notebook in the repository."""
    return script.with_suffix(".ipynb") if language.current == "en" else translation.stored(script)


def download(script: Path) -> str:
    return f"downloads/{stored(script).name}"


def binder(script: Path) -> str | None:
    """The chapter on Binder, once `make links` has recorded the repository's address."""
    project = tomllib.loads((chapters.ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    if not (repository := project.get("urls", {}).get("Repository")):
        return None
    path = stored(script).relative_to(script.parent.parent).as_posix()
    repo = repository.removeprefix(links.GITHUB)
    return f"{links.BINDER}/v2/gh/{repo}/HEAD?urlpath=lab/tree/{path}"


def kernel(script: Path) -> str:
    """From the chapter's own page, the shortest way to its notebook with a kernel."""
    return binder(script) or "../run.html"
