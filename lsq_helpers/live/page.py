"""The script and the style sheet that show a figure in any page, with or without Jupyter."""

from pathlib import Path


def read(*names: str) -> str:
    return "\n".join(
        Path(__file__).with_name("browser").joinpath(n).read_text("utf-8") for n in names
    )


SCRIPT = read("picture.js", "readout.js", "controls.js", "figure.js")  # defines createFigure
STYLE_SHEET = read("figure.css")
