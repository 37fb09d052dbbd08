"""The program in the sandbox. It runs a student's cells, and calls what they define."""

import base64
import json
import os
import pickle
import resource
import signal
import socket
import sys
from collections.abc import Callable
from typing import Any

from . import wire

MOST_TEXT = 5_000
MOST_TASKS = 16


def reply(request: tuple[Any, ...], names: dict[str, Any], run: Callable[[str], Any]) -> bytes:
    try:
        said = ["value", wire.pack(_do(request, names, run))]
    except (Exception, SystemExit) as error:
        said = ["error", *described(error)]
    return json.dumps(said).encode() + b"\n"


def _do(request: tuple[Any, ...], names: dict[str, Any], run: Callable[[str], Any]) -> Any:
    match request:
        case ("cell", code):
            return run(code)
        case ("name", name) if name in names:
            return names[name]
        case ("name", name):
            raise NameError(f"name {name!r} is not defined")
        case ("call", function, arguments, options):
            return function(*arguments, **options), arguments
        case ("attribute", owner, name):
            return getattr(owner, name)
        case ("next", iterator):
            return next(iterator)


def described(error: BaseException) -> tuple[str, str]:
    known = (kind.__name__ for kind in type(error).__mro__ if kind.__name__ in wire.ERRORS)
    return next(known, "RuntimeError"), str(error)[:MOST_TEXT]


def limit_memory(megabytes: int) -> None:
    if sys.platform == "linux":  # macOS refuses this limit
        resource.setrlimit(resource.RLIMIT_AS, (megabytes * 2**20,) * 2)


def notebook_shell() -> tuple[dict[str, Any], Callable[[str], Any]]:
    """IPython without a kernel round it, so that magics and pictures work as in a notebook."""
    from IPython.core.interactiveshell import InteractiveShell
    from IPython.utils.capture import capture_output
    from traitlets.config import Config

    class Shell(InteractiveShell):
        def enable_gui(self, gui: Any = None) -> None:
            pass

        def showtraceback(self, *arguments: Any, **options: Any) -> None:
            pass

    shell = Shell.instance(config=Config(HistoryManager={"enabled": False}), colors="nocolor")

    def run(code: str) -> Any:
        with capture_output() as shown:
            result = shell.run_cell(code)
        error = result.error_before_exec or result.error_in_exec
        bundles = [output.data for output in shown.outputs]
        pictures = [_as_text(bundle["image/png"]) for bundle in bundles if "image/png" in bundle]
        values = [bundle.get("text/plain") for bundle in bundles if "image/png" not in bundle]
        text = "\n".join(filter(None, [shown.stdout, shown.stderr, *values]))
        return text[:MOST_TEXT], pictures, error and described(error)

    return shell.user_ns, run


def _as_text(picture: bytes | str) -> str:
    return base64.b64encode(picture).decode() if isinstance(picture, bytes) else picture


def serve(seconds: float, megabytes: int, confined: bool) -> None:
    stream = socket.socket(fileno=os.dup(0)).makefile("rwb")
    for descriptor in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    limit_memory(megabytes)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if confined:  # outside, the limit would count all the lecturer's processes
        resource.setrlimit(resource.RLIMIT_NPROC, (MOST_TASKS, MOST_TASKS))
    names, run = notebook_shell()
    me = os.getpid()
    while True:
        request = pickle.load(stream)
        # Processor time, so that a busy machine costs no marks. The signal ends the process.
        signal.setitimer(signal.ITIMER_PROF, seconds)
        said = reply(request, names, run)
        if os.getpid() != me:  # a copy that the student's code forked must not answer too
            os._exit(0)
        stream.write(said)
        stream.flush()


if __name__ == "__main__":
    serve(*json.loads(sys.argv[1]))
