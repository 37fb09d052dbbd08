"""What the course's extension changes in JupyterLab outside the slides, and what it leaves."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser import lab
from tools import chapters

CELLS = """
# %% [markdown]
# ## A heading
#
# <details><summary>Hint</summary>
#
# The secret.
#
# </details>

# %%
import {}
"""


def is_raw(notebook, index):
    return not notebook.page.evaluate(f"{lab.PANEL}.content.widgets[{index}].rendered")


def test_a_chapters_markdown_opens_on_enter_but_not_on_a_double_click(server, lab_page):
    server.write_script("chapter", CELLS.format("lsq_helpers"))
    with lab.without_kernel(lab_page, "chapter.ipynb") as notebook:
        cell = notebook.show(0)
        cell.locator("summary").dblclick()
        lab_page.keyboard.press("Enter")
        expect(cell.locator("details p")).to_be_visible()
        cell.locator("h2").dblclick()
        assert not is_raw(notebook, 0)
        lab_page.keyboard.press("Enter")
        cell.locator(".cm-editor").wait_for()


@pytest.mark.parametrize(("imported", "index"), [("lsq_helpers", 1), ("numpy", 0)])
def test_a_readers_own_cell_or_notebook_opens_on_a_double_click(server, lab_page, imported, index):
    server.write_script(imported, CELLS.format(imported))
    with lab.without_kernel(lab_page, f"{imported}.ipynb") as notebook:
        own = {"cell_type": "markdown", "source": "## My notes"}
        lab_page.evaluate(f"(cell) => {{ {lab.PANEL}.model.sharedModel.insertCell(1, cell) }}", own)
        notebook.show(index).locator("h2").dblclick()
        assert is_raw(notebook, index)


def test_a_checkout_lists_each_chapter_once_and_guards_it_when_paired(server, lab_page):
    (script,) = chapters.scripts(prefixes=["07"])
    notebook = script.with_suffix(".ipynb")
    checkout = server.folder / "checkout"
    for folder in (checkout / "notebooks", checkout / "mine"):
        folder.mkdir(parents=True)
        for path in (notebook, script):
            shutil.copy(path, folder)
        (folder / "08_alone.py").touch()
    shutil.copy(chapters.ROOT / "pyproject.toml", checkout)

    names = lab_page.locator(".jp-DirListing-item .jp-DirListing-itemText")
    for folder, twins in [("mine", [script.name]), ("notebooks", [])]:
        lab.Notebook(lab_page).command("filebrowser:go-to-path", path=f"checkout/{folder}")
        expect(names).to_have_text([notebook.name, *twins, "08_alone.py"], timeout=lab.PATIENCE)

    with lab.without_kernel(lab_page, f"checkout/notebooks/{notebook.name}") as paired:
        paired.show(0).locator("h1").dblclick()
        assert not is_raw(paired, 0)


def test_on_a_phone_a_chapters_outputs_take_all_the_room_between_the_bars(server, lab_page):
    server.write_script("phone", CELLS.format("lsq_helpers"))
    lab_page.set_viewport_size({"width": 360, "height": 740})
    lab_page.evaluate("jupyterapp.shell.collapseLeft()")
    with lab.without_kernel(lab_page, "phone.ipynb") as notebook:
        room = notebook.show(1).locator(".jp-Cell-outputArea")
        lab_page.wait_for_function("(room) => room.offsetWidth > 275", arg=room.element_handle())
        assert room.evaluate("(room) => room.offsetWidth") < 360


def test_the_first_releases_slide_extension_is_disabled(lab_page):
    config = "JSON.parse(document.getElementById('jupyter-config-data').textContent)"
    assert "@deathbeds/jupyterlab-deck" in lab_page.evaluate(config)["disabledExtensions"]
