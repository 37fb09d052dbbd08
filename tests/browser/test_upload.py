"""A learner's messy file, from JupyterLab's upload button to pasted code and saved predictions."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect
from sklearn.linear_model import LinearRegression, Ridge

from tests.browser.lab import PANEL, PATIENCE, with_kernel

FORM = "from lsq_helpers.figures import your_own_data as figures\nfigures.your_file()"
CENSUS = """
import gc, ipywidgets, matplotlib.figure
gc.collect()
kinds = matplotlib.figure.Figure, ipywidgets.Widget
print([sum(issubclass(type(o), kind) for o in gc.get_objects()) for kind in kinds])
"""
XS = ["<b>", "$ per m² $", "it's"]


def messy_file():
    """The bytes of a file, and its complete rows as X and y, oldest first."""
    rng = np.random.default_rng(0)
    numbers, north = rng.uniform(1, 90, (42, 2)).round(2), rng.random(42) < 0.5
    y = (numbers @ [3, -2] + 40 * north + rng.normal(0, 20, 42)).round(2)
    rows = [
        [
            f"{13 + k % 14}.{1 + k // 14:02}.2024",
            *(f"{value:.2f}".replace(".", ",") for value in numbers[k]),
            "朝阳" if north[k] else "东城",
            f"{y[k]:.2f}".replace(".", ","),
        ]
        for k in range(42)
    ]
    rows[3][1], rows[7][4] = "n/a", ""
    header = ["日期", " <b> ", *XS[1:], "价格"]
    lines = ["北京房价调查", "", *(";".join(row) for row in [header, *rows[::-1]])]
    complete = np.delete(np.c_[numbers, north, y], [3, 7], axis=0)
    return "\r\n".join(lines).encode("utf-16"), complete[:, :3], complete[:, 3]


class Form:
    def __init__(self, notebook):
        self.notebook, self.page = notebook, notebook.page
        self.element = self.page.locator(".lsq-form")
        self.status, self.code, self.printed = (
            self.element.locator(f".lsq-{part}") for part in ("status", "code", "printed")
        )

    def field(self, label):
        return self.element.get_by_label(label, exact=True)

    def upload(self, name, content):
        with self.page.expect_file_chooser() as chooser:
            self.page.get_by_title("Upload Files").first.click()
        chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})
        self.page.locator(".jp-DirListing-item", has_text=name).wait_for()
        self.press("Refresh")

    def press(self, label):
        self.element.get_by_role("button", name=label).click()

    def paste_code(self):
        """Copy the code as the form says to, run it in a new cell, and return what it printed."""
        self.code.click()
        self.page.keyboard.press("ControlOrMeta+c")
        self.notebook.command("notebook:insert-cell-below")
        self.page.locator(".jp-Cell.jp-mod-active .cm-content").click()
        self.page.keyboard.press("ControlOrMeta+v")
        self.page.wait_for_function(f"{PANEL}.content.activeCell.model.sharedModel.getSource()")
        self.notebook.command("notebook:run-cell")
        return "".join("".join(output["text"]) for output in self.notebook.outputs()[1])


@pytest.fixture
def form(server, lab_page, request):
    expect.set_options(timeout=PATIENCE)
    request.addfinalizer(lambda: expect.set_options(timeout=None))
    server.write("form", FORM)
    lab_page.set_viewport_size({"width": 1280, "height": 1400})
    with with_kernel(lab_page, "form.ipynb") as notebook:
        notebook.run_all()
        form = Form(notebook)
        expect(form.status).to_contain_text("59 of 2,284 rows left out")
        yield form


def test_a_messy_file_gives_code_and_saved_predictions(form, server):
    content, X, y = messy_file()
    form.upload("it's 房价.csv", content)
    expect(form.status).to_contain_text("2 of 42 rows left out")
    form.field("x").select_option(XS)
    form.field("Model").select_option("ridge")
    expect(form.code).to_contain_text("lsq.fit_ridge")
    expect(form.status).to_contain_text("(1 in '价格', 1 in '<b>')")
    expect(form.status).to_contain_text("8 held out: the latest by '日期'")
    expect(form.element.locator(".lsq-picture text")).to_have_text(
        ["价格", "predicted 价格", "predicted 价格", "residual"]
    )
    (figure,) = form.notebook.figures()
    opening = form.code.text_content()
    figure.slide(0, 2 / 3)
    expect(form.code).not_to_have_text(opening)
    lam = float(re.search(r"lam=(.*?),", form.code.text_content())[1])
    readout, printed = figure.readout(), form.printed.text_content()
    assert all(name in printed for name in XS)

    decided, _, rest = form.paste_code().partition("\n")
    assert "北京房价调查" in decided and rest == printed
    found = json.loads(form.notebook.run("print([my_fit.intercept, *my_fit.coef.tolist()])"))
    scale = X[:32].std(axis=0)
    peer = Ridge(alpha=32 * lam).fit(X[:32] / scale, y[:32])
    assert_allclose(found, [peer.intercept_, *peer.coef_ / scale], rtol=1e-9)
    assert f"{np.sqrt(np.mean((y[32:] - peer.predict(X[32:] / scale)) ** 2)):.3g} held" in readout

    form.field("Model").select_option("linear")
    expect(form.code).to_contain_text("lsq.fit_linear")
    form.upload(
        "新.csv", f"{','.join(XS)}\n10.5,20,朝阳\n30,40,东城\n50,60,朝阳\n".encode("gb18030")
    )
    expect(form.element.locator(".lsq-shown")).to_contain_text("predicted 价格")
    form.press("Save predictions")
    expect(form.element.locator(".lsq-saved")).to_contain_text("新_predictions.csv")
    saved = pd.read_csv(server.folder / "新_predictions.csv", encoding="utf-8-sig")
    new = [[10.5, 20, 1], [30, 40, 0], [50, 60, 1]]
    assert saved[XS[2]].tolist() == ["朝阳", "东城", "朝阳"]
    assert_allclose(saved["predicted 价格"], LinearRegression().fit(X, y).predict(new))
    assert form.page.locator(".jp-Dialog").count() == 0

    form.field("x").select_option(XS[1])
    expect(form.code).to_contain_text(f"[{XS[1]!r}]")
    form.status.scroll_into_view_if_needed()
    expect(form.element.locator(".lsq-picture text")).to_have_text(
        ["价格", XS[1], XS[1], "residual"]
    )
    for label in form.element.locator(".lsq-picture text").all():
        expect(label).to_be_in_viewport(ratio=0.9)
    assert form.element.locator("b, mjx-container").count() == 0


def test_an_ambiguous_file_is_named_then_settled_and_nothing_is_left_behind(form):
    before = form.notebook.run(CENSUS)
    form.upload(
        "rents.csv", ("x;<i>$y$\n" + "".join(f"{k};{k}.500\n" for k in range(1, 9))).encode()
    )
    expect(form.status.get_by_role("alert")).to_contain_text("Column '<i>$y$' has '1.500' in row 2")
    expect(form.element.locator(".lsq-picture, .lsq-code")).to_have_count(0)
    expect(form.page.locator(".jp-RenderedImage img")).to_be_hidden()
    form.press("decimal=','")
    expect(form.code).to_contain_text("lsq.read_table('rents.csv', decimal=',')")
    expect(form.printed).to_contain_text("R² = 1")
    form.notebook.select(0)
    form.notebook.command("notebook:run-cell")
    assert form.notebook.run(CENSUS) == before
