"""Starts JupyterLab on a scratch folder and drives it in a browser, as a reader would."""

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

from tests.browser.deck import Deck
from tests.browser.figure import Figure
from tools import chapters

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
# The same engine without the browser's own windows, which take a second of work for each new page.
LIGHT_CHROMIUM = shutil.which("chromium-headless-shell") or CHROMIUM
PANEL = "window.jupyterapp.shell.currentWidget"
WINDOW = {"width": 1280, "height": 720}
PATIENCE = 120_000  # ms; a busy machine is slow, not wrong


@contextlib.contextmanager
def chromium(program=CHROMIUM):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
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
            "--MappingKernelManager.transport_encryption=auto",  # as `lsq-course` starts it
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
        self.write_script(name, "".join(f"# %%\n{source}\n\n" for source in sources))

    def write_script(self, name, script):
        """Save a percent script as a notebook, with its cells numbered as a chapter's are."""
        notebook = chapters.parse(script.lstrip(), ".py")
        for number, cell in enumerate(notebook.cells):
            cell.id = f"cell-{number}"
        notebook.metadata = {"kernelspec": chapters.KERNEL}
        chapters.write(notebook, self.folder / f"{name}.ipynb")

    @contextlib.contextmanager
    def visit(self, browser, path="", port=None):
        """Yields a new page, with JupyterLab loaded."""
        with browser.new_context(viewport=WINDOW) as context:
            page = context.new_page()
            page.set_default_timeout(PATIENCE)
            self.enter(page, path, port)
            yield page

    def enter(self, page, path="", port=None):
        """Load JupyterLab in a new workspace, opened at `path`."""
        workspace = f"lab/workspaces/{secrets.token_hex(4)}{path and '/tree/'}{path}"
        page.goto(f"http://127.0.0.1:{port or self.port}/{workspace}?token={self.token}")
        page.wait_for_function("window.jupyterapp?.restored.then(() => true)")
        page.wait_for_function("!document.getElementById('jupyterlab-splash')")

    @contextlib.contextmanager
    def open(self, browser, name, port=None):
        """Yields this notebook in a page of its own, with its kernel ready."""
        with self.visit(browser, port=port) as page, with_kernel(page, f"{name}.ipynb") as notebook:
            yield notebook


@contextlib.contextmanager
def with_kernel(page, path):
    """Yields the notebook at `path` with its kernel ready, in a page that is already there."""
    try:
        with _opened(page, path) as notebook:
            page.wait_for_function(f"{PANEL}.sessionContext.kernelDisplayStatus === 'idle'")
            yield notebook
    finally:
        # Only once it is closed. Its figures would turn into stills as it closed, and JupyterLab
        # would then look for their captions in each of the next thousand frames.
        page.evaluate("(path) => jupyterapp.serviceManager.sessions.stopIfNeeded(path)", path)


def without_kernel(page, path):
    """Likewise, but as it is stored."""
    return _opened(page, path, kernelPreference={"shouldStart": False, "canStart": False})


@contextlib.contextmanager
def _opened(page, path, **options):
    notebook = Notebook(page)
    notebook.command("docmanager:open", path=path, factory="Notebook", **options)
    page.wait_for_function(f"(path) => {PANEL}?.context?.path === path", arg=path)
    page.evaluate(f"{PANEL}.revealed")
    try:
        yield notebook
    finally:
        page.evaluate(f"{PANEL}.dispose()")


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

    def present(self):
        """Press the toolbar's button, and return the deck."""
        self.page.locator(".jp-NotebookPanel:visible").get_by_title("Present as Slides").click()
        return Deck(self.page)
