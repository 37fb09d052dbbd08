"""One two-panel scene, a ridge fit beside its weights, written for each library at its best."""

PROBLEM = """
import ipywidgets
import numpy as np

x, grid, lams = np.linspace(-1, 1, 30), np.linspace(-1, 1, 200), np.geomspace(1e-6, 10, 81)
y = np.sin(3 * x) + 0.2 * np.random.default_rng(0).normal(size=30)
X, powers = np.vander(x, 10, True), np.arange(10)

def solve(k):
    w = np.linalg.solve(X.T @ X + 30 * lams[k] * np.eye(10), X.T @ y)
    return np.vander(grid, 10, True) @ w, w

def draw(left, right):
    left.plot(x, y, "o")
    left.set_ylim(-2, 2)
    right.set_ylim(-8, 8)
    return left.plot(grid, solve(40)[0])[0], right.plot(powers, solve(40)[1], "o")[0]

def update(k):
    for artist, values in zip(artists, solve(k)):
        artist.set_ydata(values)

slider = ipywidgets.IntSlider(40, 0, 80, layout={"width": "800px"})
"""

SCENES = {
    "interact": """
import matplotlib.pyplot as plt

@ipywidgets.interact(k=slider)
def redraw(k):
    global artists
    artists = draw(*plt.subplots(1, 2, figsize=(10, 4))[1])
    update(k)
    plt.show()
""",
    "ipympl": """
%matplotlib widget
import matplotlib.pyplot as plt

with plt.ioff():
    figure, panels = plt.subplots(1, 2, figsize=(10, 4))
artists = draw(*panels)
slider.observe(lambda change: (update(change.new), figure.canvas.draw_idle()), "value")
ipywidgets.VBox([slider, figure.canvas])
""",
    "bqplot": """
import bqplot

def panel(low, high, *marks):
    scales = {"x": bqplot.LinearScale(), "y": bqplot.LinearScale(min=low, max=high)}
    marks = [kind(x=across, y=up, scales=scales) for kind, across, up in marks]
    axes = [bqplot.Axis(scale=scales["x"]), bqplot.Axis(scale=scales["y"], orientation="vertical")]
    return bqplot.Figure(marks=marks, axes=axes, layout={"width": "450px", "height": "380px"})

left = panel(-2, 2, (bqplot.Scatter, x, y), (bqplot.Lines, grid, solve(40)[0]))
right = panel(-8, 8, (bqplot.Scatter, powers, solve(40)[1]))

def redraw(change):
    left.marks[-1].y, right.marks[-1].y = solve(change.new)

slider.observe(redraw, "value")
ipywidgets.VBox([slider, ipywidgets.HBox([left, right])])
""",
    "live": """
from lsq_helpers import live

figure, panels = live.subplots(1, 2)
artists = draw(*panels)
live.show(figure, update, moving=artists, description="", k=live.Slider("k", range(81), 40))
""",
}
