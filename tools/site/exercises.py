"""The exercises' part in a page: an editor where a browser can check the answer, or else a link."""

import hashlib
import html
import json
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from lsq_helpers import language
from lsq_helpers.classroom.checker import RIGHT, WRONG
from lsq_helpers.language import translator

from . import addresses, pyodide, recording
from .recording import RECORDED

_ = translator(__file__)

SCRIPTS = ["answers", "editor", "python", "progress", "exercise"]


def finish(notebook: NotebookNode, script: Path, site: Path) -> None:
    """Replace each check cell, and put the recordings into the site."""
    for index, cell in enumerate(notebook.cells):
        shown = [output.get("data", {}) for output in cell.get("outputs", [])]
        if not (recorded := next((data[RECORDED] for data in shown if RECORDED in data), None)):
            continue
        name = recorded["name"]
        stub, solution = recording.stub(cell, name), recording.solution(notebook.cells, index)
        exercise = json.loads(recorded["recording"] or "null")
        if exercise and recording.needs_only_numpy(exercise, stub, solution):
            # With no number in it, the key is the same when chapters or exercises are renumbered.
            key = f"{script.stem.partition('_')[2]}/{name}"
            source = _editor(
                key, stub, _write(exercise, site / addresses.FOLDERS[language.current])
            )
        else:
            source = _left_to_the_notebook(stub)
        notebook.cells[index] = nbformat.v4.new_markdown_cell(source)


def _write(exercise: recording.Recording, folder: Path) -> str:
    """Returns the file's address from the chapter's page."""
    speech = {"language": language.current, "words": pyodide.words()}
    content = json.dumps(exercise | speech, separators=(",", ":")).encode()
    path = f"exercises/{exercise['name']}-{hashlib.sha256(content).hexdigest()[:10]}.json"
    (folder / path).parent.mkdir(parents=True, exist_ok=True)
    (folder / path).write_bytes(content)
    return f"../{path}"


def _editor(key: str, stub: str, address: str) -> str:
    name = key.partition("/")[2]
    code = html.escape(stub).replace("\n", "&#10;")
    keys = _("Shift+Enter runs the cell. Esc, then Tab, leaves it.")
    unsaved = _("This browser will not store your answer. Copy it before you leave the page.")
    markup = f"""
    <div class="lsq-exercise cell" role="group" aria-label="{name}"
         data-key="{key}" data-recording="{address}">
      <div class="lsq-caption">
        <label for="answer-{name}">{_("Your answer")}</label>
        <span class="lsq-aside" id="given-{name}">{_("NumPy is here as <code>np</code>.")}</span>
        <span class="lsq-solved" hidden>{RIGHT} {_("Solved")}</span>
      </div>
      <div class="lsq-editor" translate="no">
        <div class="lsq-lines" aria-hidden="true"></div>
        <textarea id="answer-{name}" aria-describedby="given-{name} keys-{name}" spellcheck="false"
                  autocomplete="off" autocorrect="off" autocapitalize="off">{code}</textarea>
      </div>
      <div class="lsq-actions">
        <button class="lsq-check">{_("Check")}</button>
        <button class="lsq-restart">{_("Start again")}</button>
        <button class="lsq-restore" hidden>{_("Earlier answer")}</button>
        <button class="lsq-stop" hidden>{_("Stop")}</button>
        <span class="lsq-aside lsq-keys" id="keys-{name}">{keys}</span>
      </div>
      <div class="lsq-unsaved" role="alert" hidden>{unsaved}</div>
      <div class="lsq-verdict" role="status"></div>
      <div class="lsq-printed" role="group" aria-labelledby="printed-{name}" tabindex="0" hidden>
        <div class="lsq-aside" id="printed-{name}">{_("Your code printed:")}</div>
        <div class="lsq-printed-text"></div>
      </div>
    </div>"""
    # In Markdown, an indented line would be code.
    return "\n".join(line.strip() for line in markup.splitlines())


def _left_to_the_notebook(stub: str) -> str:
    note = _("This exercise needs more than NumPy, so it is checked in the notebook.")
    return f'```python\n{stub}\n```\n\n<span class="needs-kernel">{note}</span>'


def words() -> dict[str, str]:
    """What the page's script says."""
    return {
        "loading": _("Starting Python. The first time, this downloads about 19 MB."),
        "running": _("Checking…"),
        "endless": _(t"{WRONG} Stopped: it was taking too long. Look for a loop that never ends."),
        "stopped": _("You stopped it."),
        "crashed": _(t"{WRONG} Python crashed. Look for endless recursion, or a huge array."),
        "unloaded": _("Python did not load. Check your connection, and try again."),
        "unserved": _(
            "A browser does not run Python from a page opened as a file. In a terminal, go to the "
            "site's top folder and run\n\n  python -m http.server --bind 127.0.0.1\n\n"
            "Then open http://127.0.0.1:8000, and copy your answer there."
        ),
        "setAside": _("Your answer is kept. “Earlier answer” brings it back."),
        "progress": _("Exercises solved: {count} of {all}"),
    }


def add_static(static: Path, site: Path) -> None:
    """The page's script goes into `static`, and Python into the site, for all its editions."""
    parts = [(pyodide.SOURCES / f"{name}.js").read_text("utf-8") for name in SCRIPTS]
    (static / "exercises.js").write_text("\n".join(['"use strict";', "{", *parts, "}"]), "utf-8")
    pyodide.fetch(site / "python")
