"""Every slide of every stored chapter fits 1280×720. Nothing is run, and no kernel starts."""

import pytest

from tests.browser import lab
from tools import chapters, translation


def places(cells):
    """For each step of the talk, the slide's number and the cells that are showing."""
    steps = []
    for cell in cells:
        match chapters.slide_type(cell):
            case "slide":
                steps.append((steps[-1][0] + 1 if steps else 1, [cell]))
            case "fragment":
                steps.append((steps[-1][0], [*steps[-1][1], cell]))
            case _:
                steps[-1][1].append(cell)
    return steps


@pytest.mark.parametrize(
    "path",
    [path for s in chapters.scripts() for path in (s.with_suffix(".ipynb"), translation.stored(s))],
    ids=lambda path: path.stem,
)
def test_every_slide_fits_with_every_fold_open(server, lab_page, path):
    stored = chapters.read(path)
    # The notebook under the deck would typeset the skipped cells too, which takes most of the time.
    imports = next(cell for cell in stored.cells if "lsq_helpers" in cell.source)
    shown = [cell for cell in stored.cells if chapters.slide_type(cell) != "skip"]
    stored.cells = shown if imports in shown else [*shown, imports]
    chapters.write(stored, server.folder / (name := f"slides of {path.stem}.ipynb"))

    with lab.without_kernel(lab_page, name) as notebook:
        deck = notebook.present()
        seen = {place: deck.overflow() for place in deck.steps()}

    expected = places(shown)
    assert list(seen) == [(number, len(cells)) for number, cells in expected]
    faults = [
        f"slide {number} is {pixels} px too {way}: {cells[0].source[:60]!r}"
        for (number, cells), overflow in zip(expected, seen.values(), strict=True)
        for pixels, way in zip(overflow, ["tall", "wide"], strict=True)
        if pixels
    ]
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)
