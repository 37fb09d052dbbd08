"""Shows a function's source in a chapter, so that what is taught is what is tested."""

import inspect
from collections.abc import Callable
from typing import Any


def show_source(*functions: Callable[..., Any]) -> None:
    """Display the source of each function, highlighted."""
    from IPython.display import display

    source = "\n\n".join(inspect.getsource(function) for function in functions)
    display({"text/markdown": f"```python\n{source}```", "text/plain": source}, raw=True)
