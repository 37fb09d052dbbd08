"""How a student's values reach the tests: as plain JSON, because a pickle could run code."""

import base64
import builtins
import math
import numbers
from collections.abc import Callable, Iterator
from itertools import repeat
from typing import Any

import numpy as np

MOST_BYTES = 32_000_000
NUMERIC = "biufc"
ERRORS: dict[str, type[Exception]] = {"LinAlgError": np.linalg.LinAlgError} | {
    name: kind
    for name, kind in vars(builtins).items()
    if isinstance(kind, type) and issubclass(kind, Exception) and "Unicode" not in name
}
CONTAINERS = {"list": list, "tuple": tuple, "set": set}

type Ask = Callable[..., Any]

held: list[Any] = []  # in the student's process, the objects that cannot travel


def recall(handle: int) -> Any:
    return held[handle]


class Remote:
    """A function or other object that stays in the student's process."""

    def __init__(self, ask: Ask, handle: int, name: str) -> None:
        self._ask, self._handle, self.__name__ = ask, handle, name

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        found, afterwards = self._ask("call", self, arguments, options)
        # The checker looks at the arguments, to see whether the function has changed them.
        for mine, theirs in zip(arguments, afterwards, strict=True):
            if isinstance(mine, np.ndarray) and mine.flags.writeable:
                mine[...] = theirs
            elif isinstance(mine, list):
                mine[:] = theirs
        return found

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # NumPy would take `__array_interface__` for an address here
            raise AttributeError(name)
        return self._ask("attribute", self, name)

    def __deepcopy__(self, memo: Any) -> Remote:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return recall, (self._handle,)

    def __repr__(self) -> str:
        return f"<{self.__name__}>"


def pack(value: Any) -> Any:
    library, kind = type(value).__module__.partition(".")[0], type(value).__name__
    if isinstance(value, np.ndarray | np.generic):
        array = np.asarray(value)
        if array.dtype.kind not in NUMERIC:
            return ["objects", pack(array.ravel().tolist()), array.shape]
        if array.nbytes > MOST_BYTES / 2:
            raise ValueError(f"an array of shape {array.shape} is too large to be checked")
        return ["array", base64.b64encode(array.tobytes()).decode(), array.dtype.str, array.shape]
    if value is None or isinstance(value, int | float | str):
        return value
    if value is ...:
        return ["..."]
    if isinstance(value, numbers.Number):
        return pack(np.asarray(value, float if isinstance(value, numbers.Real) else complex))
    if isinstance(value, dict):
        return ["dict", pack(list(value.items()))]
    for tag, container in [*CONTAINERS.items(), ("list", range)]:
        if isinstance(value, container):
            return [tag, [pack(part) for part in value]]
    if (library, kind) == ("pandas", "DataFrame"):
        columns = [(label, column.to_numpy()) for label, column in value.items()]
        return ["table", pack(columns), pack(list(value.index))]
    if (library, kind) == ("pandas", "Series"):
        return ["series", pack((value.to_numpy(), list(value.index), value.name))]
    if library in ("pandas", "torch") and hasattr(value, "tolist"):
        return pack(np.array(value.tolist()))
    held.append(value)
    tag = "iterator" if isinstance(value, Iterator) else "object"
    return [tag, len(held) - 1, str(getattr(value, "__name__", kind))]


def unpack(packed: Any, ask: Ask) -> Any:
    """The value again. Nothing about `packed` is trusted."""
    match packed:
        case None | int() | float() | str():
            return packed
        case ["..."]:
            return ...
        case ["array", str(data), str(dtype), list(shape)] if np.dtype(dtype).kind in NUMERIC:
            return _shaped(np.frombuffer(base64.b64decode(data), dtype).copy(), shape)
        case ["objects", entries, list(shape)]:
            return _shaped(np.fromiter(unpack(entries, ask), object), shape)
        case ["dict", items]:
            return dict(unpack(items, ask))
        case [str(tag), list(parts)] if tag in CONTAINERS:
            return CONTAINERS[tag](unpack(part, ask) for part in parts)
        case ["table", columns, index]:
            import pandas as pd

            return pd.DataFrame(dict(unpack(columns, ask)), list(unpack(index, ask)))
        case ["series", parts]:
            import pandas as pd

            values, index, name = unpack(parts, ask)
            return pd.Series(values, list(index), name=name)
        case ["object", int(handle), str(name)]:
            return Remote(ask, handle, name[:60])
        case ["iterator", int(handle), str(name)]:
            return map(ask, repeat("next"), repeat(Remote(ask, handle, name)), strict=False)
    raise ValueError("the value cannot be read")


def _shaped(entries: np.ndarray, shape: list[int]) -> Any:
    if math.prod(max(size, 1) for size in shape) > MOST_BYTES:  # (10**12, 0) takes no bytes
        raise ValueError("the array is too large")
    return entries.reshape(shape)[()]
