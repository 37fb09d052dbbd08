"""Learners saved their work in the first release's notebooks, so what those call must stay."""

import ast
import inspect
from functools import reduce

import pytest

from tests.repository import first_release
from tools import chapters


def dotted(node):
    match node:
        case ast.Name(id=name):
            return [name]
        case ast.Attribute(value=value, attr=name):
            return [*dotted(value), name]
    return [None]


@pytest.fixture(scope="module")
def notebooks(tmp_path_factory):
    return chapters.scripts(first_release(tmp_path_factory.mktemp("release")) / "notebooks")


def test_every_name_and_argument_that_they_use_is_still_there(notebooks):
    calls = 0
    for script in notebooks:
        nodes, imported = list(ast.walk(ast.parse(script.read_text("utf-8")))), {}
        for node in nodes:
            if isinstance(node, ast.Import | ast.ImportFrom) and "lsq_helpers" in ast.unparse(node):
                exec(ast.unparse(node), {}, imported)
        for node in nodes:
            first, *rest = dotted(node.func if isinstance(node, ast.Call) else node)
            if first not in imported:
                continue
            found = reduce(getattr, rest, imported[first])
            if isinstance(node, ast.Call):
                keywords = {keyword.arg: None for keyword in node.keywords if keyword.arg}
                signature = inspect.signature(found)
                spread = any(isinstance(argument, ast.Starred) for argument in node.args)
                (signature.bind_partial if spread else signature.bind)(*node.args, **keywords)
                calls += 1
    assert calls > 200
