"""Finds what there is to translate, and keeps the gettext catalogues in step with the English."""

import ast
import io
import re
import tokenize
from datetime import UTC, datetime
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from lsq_helpers import language
from lsq_helpers.classroom.delivery import write_whole

from . import chapters, links

LANGUAGE = "zh"
UNDATED = datetime(2027, 1, 1, tzinfo=UTC)  # a real date would change the file on every run


def sources() -> list[Path]:
    """Every notebook's script, and every module that has a `_`."""
    modules = [p for name in ("lsq_helpers", "tools") for p in (chapters.ROOT / name).rglob("*.py")]
    speaking = [path for path in modules if "\n_ = translator(" in path.read_text("utf-8")]
    return [
        *chapters.scripts(),
        *sorted(chapters.NOTEBOOKS.glob("homework/*.py")),
        *sorted(speaking),
    ]


def messages(source: Path) -> list[str]:
    """What a translator has to translate, in order and without repeats."""
    if not source.is_relative_to(chapters.NOTEBOOKS):
        modules = sorted(source.parent.glob("*.py")) if source.stem == "__init__" else [source]
        return list(dict.fromkeys(message for module in modules for message in _marked(module)))
    found = []
    for cell in chapters.read(source).cells:
        if cell.cell_type != "code" or _has_words(cell.source):
            found.append(links.without_links(cell.source))
        found.append(cell.metadata.get("alt"))
    return list(dict.fromkeys(filter(None, found)))


def _has_words(code: str) -> bool:
    worded = (tokenize.COMMENT, tokenize.STRING, tokenize.FSTRING_MIDDLE)
    tokens = tokenize.generate_tokens(io.StringIO(code).readline)
    return any(token.type in worded and re.search("[a-z]{2}", token.string) for token in tokens)


def _marked(module: Path) -> list[str]:
    calls = [
        node
        for node in ast.walk(ast.parse(module.read_text("utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "_"
    ]
    found = []
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        match call.args:
            case [ast.Constant(value=str(text))]:
                found.append(text)
            case [ast.TemplateStr(values=parts)]:
                strings = [""]
                for part in parts:
                    if isinstance(part, ast.Constant):
                        strings[-1] += str(part.value)
                    else:
                        strings.append("")
                found.append(language.pattern(tuple(strings)))
            case _:
                raise SystemExit(f"{module}:{call.lineno}: `_` takes a string or a t-string.")
    return found


def read(source: Path) -> Catalog:
    path = language.catalogue_of(source, LANGUAGE)
    if path.exists():
        with path.open("rb") as file:
            return read_po(file)
    return Catalog(
        "zh_CN",
        header_comment=f"# {source.name} in Simplified Chinese, model-translated.",
        project="lsq-helpers",
        last_translator="model-translated",
        language_team="",
        creation_date=UNDATED,
        revision_date=UNDATED,
        fuzzy=False,
    )


def write(catalog: Catalog, source: Path) -> None:
    for message in catalog:
        message.flags &= {"fuzzy"}  # Babel takes every % and { for a placeholder
    content = io.BytesIO()
    write_po(content, catalog, width=1000, ignore_obsolete=True, include_previous=True)
    path = language.catalogue_of(source, LANGUAGE)
    path.parent.mkdir(exist_ok=True)
    write_whole(path, content.getvalue())
    language.catalogue.cache_clear()


def update(source: Path) -> int:
    """Add new messages and mark edited ones as fuzzy. Returns how many await a translator."""
    catalog, template = read(source), Catalog(creation_date=UNDATED)
    for message in messages(source):
        template.add(message)
    catalog.update(template)
    write(catalog, source)
    return sum(1 for message in catalog if message.id and (message.fuzzy or not message.string))
