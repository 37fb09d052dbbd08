"""The tests' end of the line to a student's process, which is started again whenever it dies."""

import contextlib
import json
import os
import signal
import socket
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import cloudpickle

from . import wire
from .sandbox import Sandbox

TIMED_OUT, OUT_OF_MEMORY, DIED = "timed out", "out of memory", "kernel died"


@dataclass(frozen=True)
class Limits:
    seconds: float = 180  # by the clock, for a whole submission
    cell_seconds: float = 15  # of processor time, for one cell or one call
    megabytes: int = 2048


class Stopped(BaseException):
    """The student's process is gone. It is no Exception, lest a test catch it and pass."""


class Connection:
    """Asks for a student's values. A subclass carries the requests."""

    def __init__(self) -> None:
        self.troubles: list[str] = []
        self.raised: set[str] = set()  # the kinds of error that the student's code has raised

    def exchange(self, request: tuple[Any, ...]) -> bytes:
        raise NotImplementedError

    def ask(self, *request: Any) -> Any:
        outcome, *said = json.loads(self.exchange(request))
        if outcome == "value":
            return wire.unpack(said[0], self.ask)
        error = wire.ERRORS[said[0]](str(said[1]))
        self.raised.add(type(error).__name__)
        if isinstance(error, MemoryError):
            self.troubles.append(OUT_OF_MEMORY)
        raise error

    def run(self, code: str) -> Any:
        """What a cell shows: its text, its pictures, and its error's name and message if any."""
        return self.ask("cell", code)


class Process(Connection):
    def __init__(self, sandbox: Sandbox, limits: Limits) -> None:
        super().__init__()
        self.sandbox, self.limits = sandbox, limits
        self.deadline = time.monotonic() + limits.seconds
        self.survived: list[str] = []
        self.running: contextlib.ExitStack | None = None
        self.complaint = ""  # why the process could not start

    def run(self, code: str) -> Any:
        shown = super().run(code)
        self.survived.append(code)
        return shown

    def exchange(self, request: tuple[Any, ...]) -> bytes:
        if time.monotonic() > self.deadline:
            raise Stopped(TIMED_OUT)
        if not self.running:
            self._start()
            for code in self.survived:
                self._send(("cell", code))
        return self._send(request)

    def _start(self) -> None:
        self.running = stack = contextlib.ExitStack()
        scratch = Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
        self.line, theirs = map(stack.enter_context, socket.socketpair())
        self.replies = stack.enter_context(self.line.makefile("rb"))
        limits = json.dumps(
            [self.limits.cell_seconds, self.limits.megabytes, self.sandbox.confined]
        )
        arguments = ["-m", f"{__package__}.student", limits]
        self.process = stack.enter_context(self.sandbox.start(arguments, scratch, theirs.fileno()))
        stack.callback(self._kill)
        theirs.close()

    def _send(self, request: tuple[Any, ...]) -> bytes:
        message = cloudpickle.dumps(request)
        # A cell that sleeps uses no processor time, and must leave some time for the others.
        patience = min(self.limits.seconds / 3, self.deadline - time.monotonic())
        late = time.monotonic() + patience
        watchdog = threading.Timer(patience, self._kill)
        watchdog.start()
        try:
            with contextlib.suppress(OSError):
                self.line.sendall(message)
                reply = self.replies.readline(wire.MOST_BYTES)
                if reply.endswith(b"\n"):
                    return reply
                if reply:
                    self._kill()
            code = self.process.wait()
        except BaseException:
            self.close()  # an answer that came later would be taken for the next one's
            raise
        finally:
            watchdog.cancel()
        self.complaint = self.process.communicate()[1].decode(errors="replace")
        self.close()
        out_of_time = code in (-signal.SIGPROF, 128 + signal.SIGPROF) or time.monotonic() >= late
        raise Stopped(TIMED_OUT if out_of_time else DIED)

    def _kill(self) -> None:
        with contextlib.suppress(OSError):
            self.line.shutdown(socket.SHUT_RDWR)
        with contextlib.suppress(OSError):
            if self.process.returncode is None:
                os.killpg(self.process.pid, signal.SIGKILL)

    def close(self) -> None:
        if self.running:
            self.running.close()
            self.running = None


def refuse_unless_it_starts(sandbox: Sandbox, limits: Limits) -> None:
    """Otherwise every student would get 0 for a fault of the machine's."""
    with contextlib.closing(Process(sandbox, Limits(megabytes=limits.megabytes))) as process:
        try:
            *_, error = process.run("import lsq_helpers")
        except (Stopped, FileNotFoundError) as failure:
            error = process.complaint.strip() or failure
    if error:
        advice = (
            "It is confined by bubblewrap (bwrap) 0.8 or later, on Linux: "
            "`sudo apt install bubblewrap`. To run it with all your own rights instead, "
            "add --unconfined (with make, OPTIONS=--unconfined)."
        )
        raise SystemExit(
            f"Nothing was marked, because students' code cannot be started:\n{error}\n"
            + advice * sandbox.confined
        )
