"""Starts JupyterLab on a scratch folder and drives it in Chromium, as a reader would."""

import contextlib
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.figure import Figure
from tools import chapters

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PANEL = "window.jupyterapp.shell.currentWidget"
PATIENCE = 120_000  # ms; a busy machine is slow, not wrong


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        yield browser
        browser.close()


@contextlib.contextmanager
def jupyterlab():
    """Yields a Server whose folder holds a copy of the stored chapters."""
    with tempfile.TemporaryDirectory() as scratch, socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        server = Server(Path(scratch) / "course", probe.getsockname()[1])
        probe.close()
        shutil.copytree(chapters.NOTEBOOKS, server.folder, ignore=shutil.ignore_patterns("*.py"))
        settings = Path(scratch) / "lab/user-settings/@jupyterlab/apputils-extension"
        settings.mkdir(parents=True)
        (settings / "notification.jupyterlab-settings").write_text(
            json.dumps({"fetchNews": "false", "checkForUpdates": False})
        )
        own = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        command = [
            *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
            *("--ip=127.0.0.1", f"--port={server.port}", "--LabApp.expose_app_in_browser=True"),
            "--LabApp.extension_manager=readonly",
        ]
        with (
            open(Path(scratch) / "log", "w") as log,
            subprocess.Popen(
                command,
                cwd=server.folder,
                env=os.environ | dict.fromkeys(own, scratch) | {"JUPYTER_TOKEN": server.token},
                stdout=log,
                stderr=log,
            ) as process,
        ):
            try:
                wait_for_port(server.port, process)
                yield server
            finally:
                process.terminate()


def wait_for_port(port, process):
    for _ in range(PATIENCE // 200):
        assert process.poll() is None, "JupyterLab stopped"
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.2)
    raise TimeoutError("JupyterLab did not start")


class Server:
    def __init__(self, folder, port):
        self.folder, self.port, self.token = folder, port, secrets.token_hex(16)

    def write(self, name, *sources):
        """Save a notebook of these code cells."""
        notebook = chapters.parse("".join(f"# %%\n{source}\n\n" for source in sources), ".py")
        notebook.metadata = {"kernelspec": chapters.KERNEL}
        chapters.write(notebook, self.folder / f"{name}.ipynb")

    @contextlib.contextmanager
    def open(self, browser, prefix, port=None, size=(1280, 720)):
        """Yields the notebook whose name starts with `prefix`, with its kernel ready."""
        (path,) = self.folder.glob(f"{prefix}*.ipynb")
        # jupyterlab-deck remembers that it was presenting.
        shutil.rmtree(self.folder.parent / "lab/user-settings/@deathbeds", ignore_errors=True)
        with browser.new_context(viewport={"width": size[0], "height": size[1]}) as context:
            page = context.new_page()
            page.set_default_timeout(PATIENCE)
            workspace = f"lab/workspaces/{secrets.token_hex(4)}/tree/{path.name}"
            page.goto(f"http://127.0.0.1:{port or self.port}/{workspace}?token={self.token}")
            page.wait_for_function(
                f"window.jupyterapp && {PANEL}?.sessionContext?.kernelDisplayStatus === 'idle'"
            )
            try:
                yield Notebook(page)
            finally:
                stop = "(path) => window.jupyterapp.serviceManager.sessions.stopIfNeeded(path)"
                page.evaluate(stop, path.name)


class Notebook:
    def __init__(self, page):
        self.page = page

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }",
            [name, arguments],
        )

    def select(self, index):
        self.page.evaluate(f"{PANEL}.content.activeCellIndex = {index}")

    def selected(self):
        return self.page.evaluate(f"{PANEL}.content.activeCellIndex")

    def outputs(self):
        """For each cell, its outputs as they would be saved."""
        return self.page.evaluate(f"{PANEL}.model.toJSON().cells.map((cell) => cell.outputs ?? [])")

    def run_all(self):
        self.command("notebook:run-all-cells")
        outputs = [output for cell in self.outputs() for output in cell]
        faults = [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"]
        assert not faults, faults

    def run(self, source):
        """Run code in a new last cell, and return what it printed."""
        self.select(len(self.outputs()) - 1)
        self.command("notebook:insert-cell-below")
        self.page.evaluate(
            f"(source) => {PANEL}.content.activeCell.model.sharedModel.setSource(source)", source
        )
        self.command("notebook:run-cell")
        outputs = self.outputs()[-1]
        assert not [output for output in outputs if output["output_type"] == "error"], outputs
        return "".join("".join(output.get("text", "")) for output in outputs)

    def figures(self):
        """Yields each live figure in turn, scrolled into view."""
        for index, outputs in enumerate(self.outputs()):
            count = sum(
                "application/vnd.jupyter.widget-view+json" in o.get("data", {}) for o in outputs
            )
            for number in range(count):
                yield Figure(self.show(index).locator(".lsq-figure").nth(number)).centre()

    def show(self, index):
        """Scroll to a cell, and return it."""
        self.page.evaluate(f"{PANEL}.content.scrollToItem({index}, 'center')")
        self.page.evaluate(f"{PANEL}.content.widgets[{index}].node.dataset.cell = {index}")
        return self.page.locator(f"[data-cell='{index}']")

    def slides(self):
        """Start the deck, and yield the cells that are showing after each press of Space."""
        self.page.wait_for_function("window.lsqListening")  # comes with the first figure
        self.page.locator("[data-command='deck:toggle']").click()
        self.page.wait_for_selector(".jp-deck-mod-visible.jp-mod-active")
        while True:
            self.page.wait_for_function(
                """() => [...document.querySelectorAll(".jp-deck-mod-visible .jp-RenderedMarkdown")]
                    .every((cell) => !/\\$.+\\$/s.test(cell.innerText))"""
            )
            self.page.evaluate(
                "new Promise((done) => setTimeout(() => requestAnimationFrame(done), 60))"
            )
            yield (shown := self.showing())
            if self.turn("Space") == shown:
                return

    def showing(self):
        return self.page.evaluate(
            f"{PANEL}.content.widgets.flatMap((c, k) => c.hasClass('jp-deck-mod-visible') ? k : [])"
        )

    def turn(self, key):
        """Press a key, and return the cells that are then showing."""
        self.page.keyboard.press(key)
        # The deck takes a task for each cell that it steps past.
        for _ in range(8):
            self.page.evaluate("new Promise((done) => setTimeout(done))")
        return self.showing()

    def overflow(self):
        """By how many pixels the slide on screen, with its answers unfolded, fails to fit."""
        return self.page.evaluate(
            """() => {
                const cells = [...document.querySelectorAll(".jp-Cell.jp-deck-mod-onscreen")];
                const inside = (query) => cells.flatMap((c) => [...c.querySelectorAll(query)]);
                inside("details").forEach((details) => (details.open = true));
                const boxes = cells.map((cell) => cell.getBoundingClientRect());
                const scrollers = inside(`.jp-RenderedHTMLCommon, .jp-OutputArea-output,
                    .cm-scroller, mjx-container[display]`);
                return Math.round(Math.max(
                    -boxes[0].top,
                    boxes.at(-1).bottom - innerHeight,
                    ...boxes.map((box) => box.right - innerWidth),
                    ...scrollers.map((element) => element.scrollWidth - element.clientWidth - 2),
                    0,
                ));
            }"""
        )
