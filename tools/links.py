"""Record the repository's address in pyproject.toml, and write the Binder links from it."""

import re
import sys
import tomllib
from pathlib import Path

from . import chapters

GITHUB = "https://github.com/"
BINDER = "https://mybinder.org"


def record(project: Path, repo: str | None) -> str:
    """Store `repo` if one is given, and return the stored `owner/name`."""
    text = project.read_text("utf-8")
    recorded = tomllib.loads(text)["project"].get("urls", {}).get("Repository", "")
    repo = repo or recorded.removeprefix(GITHUB)
    if not re.fullmatch(r"[A-Za-z0-9-]+/[\w.-]+", repo, re.ASCII):
        raise SystemExit("Name the GitHub repository like this: make links REPO=owner/name")
    if recorded:
        text = text.replace(f'"{recorded}"', f'"{GITHUB}{repo}"')
    else:
        text += f'\n[project.urls]\nRepository = "{GITHUB}{repo}"\n'
    project.write_text(text, "utf-8")
    return repo


def write(root: Path, repo: str | None) -> None:
    repo = record(root / "pyproject.toml", repo)
    scripts = chapters.scripts(root / "notebooks")
    english = [script.with_suffix(half) for script in scripts for half in (".py", ".ipynb")]
    chinese = sorted(root.glob("notebooks/zh/*.ipynb"))

    def address(path: Path) -> str:
        notebook = path.with_suffix(".ipynb").relative_to(root).as_posix()
        return f"{BINDER}/v2/gh/{repo}/HEAD?urlpath=lab/tree/{notebook}"

    for name, paths, label in [
        ("README.md", english, "Open this chapter on Binder"),
        ("README.zh.md", chinese, "在 Binder 上打开本章"),
    ]:
        title, body = without_links((root / name).read_text("utf-8")).split("\n", maxsplit=1)
        badge = f"[![Binder]({BINDER}/badge_logo.svg)]({address(paths[0])})"
        body = re.sub(
            r"(?m)^\| \[.*?\]\((notebooks/[\w/]+\.ipynb)\)",
            lambda row: f"{row[0]} ([Binder]({address(root / row[1])}))",
            body,
        )
        (root / name).write_text(f"{title}\n\n{badge}\n{body}", "utf-8")

        # Each half is changed by itself, so edits that are not yet synced survive.
        for path in paths:
            notebook = chapters.read(path)
            preface = notebook.cells[1]
            preface.source = f"{without_links(preface.source)}\n\n[{label}]({address(path)})"
            chapters.write(notebook, path)


def without_links(text: str) -> str:
    binder = re.escape(BINDER)
    return re.sub(
        rf"\n\n\[.*\]\({binder}/\S*\)$| \(\[Binder\]\({binder}/\S*\)\)", "", text, flags=re.M
    )


if __name__ == "__main__":
    write(chapters.ROOT, sys.argv[1] if sys.argv[1:] else None)
