"""Drives the system's Firefox by WebDriver BiDi, since Playwright needs a build of its own.

`goto`, `evaluate` and `wait_for_function` act as a Playwright page's do, so `Server.enter`,
`with_kernel`, `without_kernel` and a `Notebook`'s commands work here too.
"""

import contextlib
import itertools
import json
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import websocket

from tests.browser.lab import PATIENCE

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
KEYS = {  # WebDriver's codes
    "Tab": "\ue004",
    "Enter": "\ue006",
    "Shift": "\ue008",
    "Escape": "\ue00c",
    "Space": " ",
    "PageUp": "\ue00e",
    "PageDown": "\ue00f",
    "ArrowLeft": "\ue012",
    "ArrowRight": "\ue014",
}
PRESS, RELEASE = {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}


def until(condition):
    deadline = time.monotonic() + PATIENCE / 1000
    while not (result := condition()):
        assert time.monotonic() < deadline, "Firefox did not get there"
        time.sleep(0.1)
    return result


class Firefox:
    @classmethod
    @contextlib.contextmanager
    def launch(cls):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
            log = Path(profile) / "log"
            command = [FIREFOX, "--headless", "--profile", profile, "--remote-debugging-port=0"]
            with (
                log.open("w") as output,
                subprocess.Popen(command, stdout=output, stderr=output) as process,
            ):
                try:
                    address = until(lambda: re.search(r"(ws://\S+)\n", log.read_text()))[1]
                    link = websocket.create_connection(
                        f"{address}/session", timeout=PATIENCE / 1000, suppress_origin=True
                    )
                    with contextlib.closing(link):
                        yield cls(link)
                finally:
                    process.terminate()

    def __init__(self, link):
        self.link, self.ids = link, itertools.count()
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.create", type="tab")["context"]
        size = {"width": 1280, "height": 720}
        self.send("browsingContext.setViewport", context=self.tab, viewport=size)

    def send(self, method, **params):
        self.link.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        reply = json.loads(self.link.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, expression, arg=None):
        script = f"""(async (it) => {{
            const value = await (typeof it === "function" ? it({json.dumps(arg)}) : it);
            return JSON.stringify(value ?? null);
        }})({expression})"""
        reply = self.send(
            "script.evaluate", expression=script, target={"context": self.tab}, awaitPromise=True
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"]["value"])

    def wait_for_function(self, expression, arg=None):
        return until(lambda: self.evaluate(expression, arg))

    def box(self, selector):
        """Wait for an element to be drawn, and return its x, y, width, height and edges."""
        return self.wait_for_function(
            """(selector) => [...document.querySelectorAll(selector)]
                .map((element) => element.getBoundingClientRect())
                .find((box) => box.width && box.height)""",
            selector,
        )

    def press(self, chord):
        keys = [KEYS.get(name, name) for name in chord.split("+")]
        down = [{"type": "keyDown", "value": key} for key in keys]
        self.act("key", *down, *({"type": "keyUp", "value": key} for key in reversed(keys)))

    def click(self, selector, times=1):
        self.act("pointer", self.towards(selector), *[PRESS, RELEASE] * times)

    def drag(self, selector, x, y):
        """Pull an element by its middle to a point of the window."""
        there = {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 100}
        self.act("pointer", self.towards(selector), PRESS, there, RELEASE)

    def towards(self, selector):
        box = self.box(selector)
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        return {"type": "pointerMove", "x": round(x), "y": round(y)}

    def act(self, device, *actions):
        source = {"type": device, "id": device, "actions": actions}
        self.send("input.performActions", context=self.tab, actions=[source])
