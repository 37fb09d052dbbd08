"""A lecturer copies the manual's recipe, and makes the usual mistakes in it."""

import linecache
import re

import matplotlib.style
import pytest
from IPython.utils.capture import capture_output

from lsq_helpers import live
from lsq_helpers.live import lifetime, update, widget
from tests.harness import scene_of
from tools import chapters

MANUAL = (chapters.ROOT / "docs" / "figures.md").read_text("utf-8")
RECIPE = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)[0]
CHANGE = "wave.set_ydata(np.sin(k * x))"


def run(old=CHANGE, new=CHANGE, names=None):
    """The figure of the recipe with one edit, run as a cell is."""
    assert old in RECIPE
    code = RECIPE.replace(old, new)
    linecache.cache["cell"] = (len(code), None, code.splitlines(keepends=True), "cell")
    return scene_of(exec, compile(code, "cell", "exec"), {} if names is None else names)


def test_the_recipe_is_short_and_moves_with_or_without_a_list():
    assert len([line for line in RECIPE.splitlines() if line]) <= 10
    scene, bare = run(), run("moving=[wave]", "moving=wave")
    assert scene.frame([0]) != scene.frame([5]) == bare.frame([5])


@pytest.mark.parametrize("body", [CHANGE, f"bend(k)\n\ndef bend(k):\n    {CHANGE}"])
def test_a_second_copy_of_the_recipe_leaves_the_first_alive(body):
    names = {}
    first = run(new=body, names=names)
    expected = first.frame([5])
    second = run("0, 6, 200", "0, 3, 50", names)
    assert first.frame([0]) != expected
    assert first.frame([5]) == expected != second.frame([5])


def test_an_error_after_a_move_names_the_line_and_not_the_library():
    line = "np.linalg.inv(np.eye(2) * (k - 3))"
    with pytest.raises(ValueError) as caught:
        run(new=line).frame([2])
    number = RECIPE[: RECIPE.index(CHANGE)].count("\n") + 1
    said = f"LinAlgError: Singular matrix\nIn update, line {number}: {line}"
    assert update.explain(caught.value) == said


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (CHANGE, "wave.set_ydata(x[:50])", "`wave` has 200 values of x and 50 of y"),
        (CHANGE, "wave.set_ydata(200 * ['a'])", "`wave` cannot be drawn"),
        (CHANGE, "axes.plot(x, np.sin(k * x))", "added a Line2D"),
        (CHANGE, "k == 3 and axes.scatter(1, 1)", "added a PathCollection"),
        ("moving=[wave]", "moving='wave'", "not 'wave'"),
        ("moving=[wave]", "moving=live.subplots()[1].plot(x)", "outside the figure"),
    ],
)
def test_a_mistake_is_explained_in_one_line(old, new, cause):
    with pytest.raises(update.FigureError, match=cause) as caught:
        run(old, new).frame([2])
    (shown,) = caught.value._render_traceback_()
    assert str(caught.value) in shown


def test_what_update_prints_goes_under_the_picture_and_not_between_its_outputs():
    scene = run(new="print('k is', k)")
    with capture_output(display=False) as output:
        lifetime.close_all(widget.present(scene))
    assert not re.search("^k is", output.stdout, re.MULTILINE)
    assert scene.frame([3])["readout"].endswith("periods\nk is 4")


def test_a_live_figure_has_the_course_s_style_and_other_plots_keep_their_own():
    with matplotlib.rc_context({"lines.linewidth": 7, "font.size": 5}):
        before = dict(matplotlib.rcParams.copy())
        scene = run()
        scene.still()
        assert "stroke: #0072b2; stroke-width: 2.5" in scene.frame([1])["svg"]
        assert dict(matplotlib.rcParams.copy()) == before
        matplotlib.style.use(live.STYLE)
        assert matplotlib.rcParams["lines.linewidth"] == 2.5
