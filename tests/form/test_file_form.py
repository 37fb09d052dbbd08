"""The form's controls, worked without a browser."""

import csv
import html
from pathlib import Path

import ipywidgets
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import lsq_helpers as lsq
from lsq_helpers import language
from lsq_helpers.figures.your_own_data import fit_and_residuals
from lsq_helpers.form.file_form import Form
from lsq_helpers.live import lifetime, widget


@pytest.fixture
def form(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    form = Form(fit_and_residuals)
    form.move_into(box := ipywidgets.VBox([widget.View(form.draw(form.sweep))]))
    yield form
    lifetime.close_all(box)


def upload(form, name, frame):
    frame.to_csv(name, index=False)
    form.refresh.click()


def press(box, label):
    next(button for button in box.remedies.children if button.description == label).click()


def says(part):
    return html.unescape(part.value)


def test_types_and_codes_are_changed_by_clicking_and_the_choices_stay(form, flats):
    frame = flats().assign(postcode=np.resize([10115, 20095, 80331], 50))
    frame.loc[:3, "area"] = -200
    upload(form, "flats.csv", frame)
    form.xs.value, form.model.value = ("area", "postcode"), "lasso"
    assert "-200 may mean “missing” in 'area'" in says(form.status)
    press(form, "Treat -200 as missing")
    press(form, "Treat postcode as categories")
    assert "postcode = 20095" in says(form.report)
    form.column.value = "postcode"
    assert form.kind.value == "text"
    form.kind.value = "number"
    form.code.value = "80331"
    assert "(4 in 'area', 16 in 'postcode')" in says(form.status)
    form.column.value = "listed"
    form.kind.value = "text"
    assert "listed" in form.table.texts
    form.kind.value = "date"
    assert form.table.dates == ["listed"]
    assert (form.y.value, form.xs.value, form.model.value) == (
        "rent",
        ("area", "postcode"),
        "lasso",
    )
    assert all(name in says(form.comparison) for name in ("linear", "ridge, λ", "lasso, λ"))


def test_a_refused_file_shows_no_columns_of_the_last(form):
    Path("rents.csv").write_text("x;y\n" + "".join(f"{k};{k}.500\n" for k in range(1, 9)))
    form.refresh.click()
    assert form.column.options == form.hold_out.options == () and form.kind.disabled
    press(form, "decimal=','")
    assert (form.column.value, form.kind.value, form.kind.disabled) == ("x", "number", False)


def test_a_sheet_is_picked_by_clicking(form, flats):
    with pd.ExcelWriter("flats.xlsx") as book:
        for rows in (20, 30):
            flats(rows).to_excel(book, sheet_name=f"{rows} flats", index=False)
    form.refresh.click()
    press(form, "sheet='20 flats'")
    form.xs.value = ("district",)
    form.sheet.value = "30 flats"
    assert "All 30 rows" in says(form.status)
    assert form.xs.value == ("district",)


def test_a_file_that_cannot_be_read_takes_the_last_fit_away(form):
    Path("paper.pdf").write_text("%PDF-1.7")
    form.refresh.click()
    assert "'paper.pdf' is not a kind of file" in says(form.status)
    assert (form.preview.value, form.report.value, form.picture.children) == ("", "", ())
    Path("paper.pdf").unlink()
    form.refresh.click()
    assert "59 of 2,284" in says(form.status)


def test_predictions_are_saved_as_text_and_overwrite_nothing(form, flats):
    old = flats().replace("north", "朝阳")
    upload(form, "flats.csv", old)
    form.xs.value = ("area", "district")
    new = {"=id": ["=1+1", "02134", "MAR1"], "area": [50, 500, 60]}
    new = pd.DataFrame(new | {"district": ["朝阳", "south", "west"]})
    Path("new_predictions.csv").write_text("mine")
    upload(form, "new.csv", new)
    assert (form.file.value, form.new_rows.file.value) == ("flats.csv", "new.csv")
    form.new_rows.save.click()
    assert Path("new_predictions.csv").read_text() == "mine"

    content = Path("new_predictions_2.csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    cells = list(csv.reader(content.decode("utf-8-sig").splitlines()))
    assert [row[0] for row in cells] == ["\t=id", "\t=1+1", "\t02134", "\tMAR1"]
    saved = lsq.read_table("new_predictions_2.csv")
    pd.testing.assert_frame_equal(saved[list(new)], new)
    fit = lsq.fit_table(old[["area", "district"]], old["rent"])
    expected = np.c_[fit.predict(new[:2]), fit.interval(new[:2], "prediction")]
    assert_allclose(saved[["predicted rent", "95% low", "95% high"]], [*expected, [np.nan] * 3])
    assert saved["remark"][1:].tolist() == [
        "'area' is outside the range that was fitted.",
        "No training row has 'west' in 'district'.",
    ]
    form.model.value = "ridge"
    assert "95%" not in says(form.new_rows.shown)


def test_the_form_speaks_chinese(form, flats, monkeypatch):
    monkeypatch.setattr(language, "current", "zh")
    frame = flats().assign(area=lambda table: table["area"].round().map("{:.0f} 平方米".format))
    upload(form, "flats.csv", frame)
    assert "'area' 的单位是 平方米。" in says(form.preview)
    assert "用 40 行拟合，留出 'listed' 最晚的 10 行。" in says(form.status)
    assert "岭回归" in says(form.comparison)
