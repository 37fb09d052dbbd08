"""Makes a student's words and pictures safe for the marking page, which has the marker's rights."""

import base64
import re
from collections.abc import Iterable
from typing import Any

from nbformat import NotebookNode, v4

MOST_TEXT = 10_000
MOST_PICTURES = 10


def printable(text: str) -> str:
    """Without the lone surrogates that JSON allows and no file can hold."""
    return text[:MOST_TEXT].encode(errors="replace").decode()


def markdown(text: str) -> str:
    """With no HTML, link or remote picture. `a< b` is no tag, and is the same mathematics."""
    text = re.sub(r"<(?=\S)", "< ", text)
    return re.sub(r"\](?=:|\((?!attachment:[\w.%-]+\)))", "] ", text)


def picture(data: Any) -> str:
    return base64.b64encode(base64.b64decode("".join(data))).decode()


def outputs(text: str, pictures: Iterable[Any] = ()) -> list[NotebookNode]:
    shown = [v4.new_output("stream", text=printable(text))] if text else []
    for data, _ in zip(pictures, range(MOST_PICTURES), strict=False):
        shown.append(v4.new_output("display_data", {"image/png": picture(data)}))
    return shown
