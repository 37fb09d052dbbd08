"""Keeps the kernel from announcing "busy" for every frame.

On each change between busy and idle, JupyterLab reloads its tab icon and redraws its toolbars,
which takes longer than the frame itself. "Idle" is still sent, since widgets wait for it. ipykernel
has no public switch for this: without its private hook, figures work as before, only slower.
"""

from typing import Any
from weakref import WeakValueDictionary

import ipywidgets
from IPython import get_ipython

_quiet: WeakValueDictionary[str, ipywidgets.Widget] = WeakValueDictionary()
_kernel: Any = getattr(get_ipython(), "kernel", None)


def hush(*widgets: ipywidgets.Widget) -> None:
    _quiet.update({widget.model_id: widget for widget in widgets})


def _publish_status(status: str, *where: Any, **more: Any) -> None:
    if status != "busy" or _kernel.get_parent().get("content", {}).get("comm_id") not in _quiet:
        type(_kernel)._publish_status(_kernel, status, *where, **more)


if _kernel is not None:
    _kernel._publish_status = _publish_status
