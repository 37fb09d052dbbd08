"""The live-figure mechanism in JupyterLab, on a figure whose right picture is easy to state."""

import math

import pytest
from playwright.sync_api import expect

FIGURE = """
import time
from lsq_helpers import live

calls = []
figure, axes = live.subplots()
axes.set(xlim=(0, 10), ylim=(0, 10))
(dot,) = axes.plot([], [], "o")
label = axes.text(1, 9, "", parse_math=False)

def update(k, point):
    calls.append(k)
    time.sleep(0.02)  # so that replies arrive late
    if k == 20:
        raise ValueError("<b>too far</b>")
    dot.set_data([point[0]], [point[1]])
    label.set_text(f"<i>{k}</i> $价格$")
    return f"k={k} x={point[0]:g} y={point[1]:g}" + 4 * "\\nmore" * (k == 1)

live.show(figure, update, moving=[dot, label], description="A dot.",
          k=live.Slider("k", range(21), 10), point=live.Handle("dot", axes, (5, 5), snap=1))
"""


@pytest.fixture
def notebook(server, browser):
    server.write("dot", FIGURE)
    with server.open(browser, "dot") as notebook:
        notebook.run_all()
        yield notebook


def listen(notebook, name, condition):
    """In the page's list `name`, note what caused each kernel message that meets `condition`."""
    notebook.page.evaluate(
        f"""() => {{
            window.{name} = [];
            const {{ kernel }} = jupyterapp.shell.currentWidget.sessionContext.session;
            kernel.iopubMessage.connect((_, {{ content, parent_header }}) => {{
                if ({condition}) {name}.push(parent_header.msg_type);
            }});
        }}"""
    )


def test_keys_drags_errors_and_reset(notebook):
    (figure,) = notebook.figures()
    keyboard, notice = notebook.page.keyboard, figure.element.locator(".lsq-notice")
    assert figure.readout() == "k=10 x=5 y=5"
    expect(notebook.page.locator(".jp-RenderedImage img")).to_be_hidden()
    assert figure.picture.locator("text").text_content() == "<i>10</i> $价格$"

    figure.sliders.locator(".noUi-handle").focus()
    keyboard.press("ArrowRight")
    keyboard.press("ArrowRight")
    assert figure.readout() == "k=12 x=5 y=5"
    figure.handles.focus()
    keyboard.press("ArrowUp")
    assert figure.readout() == "k=12 x=5 y=6"

    figure.slide(0, 1)
    expect(notice).to_have_text("ValueError: <b>too far</b>", timeout=30_000)
    figure.slide(0, 0)
    assert figure.readout() == "k=0 x=5 y=6"
    expect(notice).to_be_empty()

    # Frames for the old point are still on their way, and must not be shown for the new one.
    figure.drag(0, 1, 0)
    figure.slide(0, 0.25)
    assert figure.readout() == "k=5 x=10 y=10"
    figure.reset()
    assert figure.readout() == "k=10 x=5 y=5"


def test_the_picture_follows_a_held_knob_and_pointing_fetches_only_that_frame(notebook):
    (figure,) = notebook.figures()
    track, mouse = figure.sliders.locator(".noUi-base").bounding_box(), notebook.page.mouse
    listen(notebook, "replies", "content.data?.content?.frames")
    mouse.move(track["x"] + 0.75 * track["width"], track["y"] + 1)
    notebook.page.wait_for_function("replies.length")
    assert notebook.run("print(sorted(set(calls)))") == "[10, 15]\n"

    figure.centre().sliders.locator(".noUi-handle").hover()
    track = figure.sliders.locator(".noUi-base").bounding_box()
    mouse.down()
    mouse.move(track["x"] + 0.25 * track["width"], track["y"], steps=4)
    assert figure.readout() == "k=5 x=5 y=5"
    mouse.up()
    figure.reset()
    assert figure.readout() == "k=10 x=5 y=5"


@pytest.mark.parametrize(
    ("grip", "after_a_key"), [(".noUi-base", "k=11 x=5 y=5"), (".lsq-handle", "k=10 x=6 y=5")]
)
def test_a_control_takes_the_focus_and_selects_its_cell_when_let_go(notebook, grip, after_a_key):
    notebook.run("pass")
    (figure,) = notebook.figures()
    page = notebook.page
    figure.element.locator(grip).hover(force=True)
    page.mouse.down()
    assert notebook.selected() != 0
    page.mouse.up()
    assert notebook.selected() == 0
    page.keyboard.press("ArrowRight")
    assert figure.readout() == after_a_key


def test_a_long_readout_is_shown_whole_and_the_controls_do_not_jump_back(notebook):
    (figure,) = notebook.figures()
    room = figure.element.locator(".lsq-room")
    figure.slide(0, 0.05)
    assert figure.readout().count("\n") == 4
    height = figure.element.locator(".lsq-readout").bounding_box()["height"]
    expect(room).to_have_css("height", f"{math.ceil(height)}px")
    figure.centre().reset()
    assert figure.readout() == "k=10 x=5 y=5"
    assert room.bounding_box()["height"] >= height
    notebook.page.set_viewport_size({"width": 1100, "height": 720})
    expect(room).not_to_have_css("height", f"{math.ceil(height)}px")


def test_frames_do_not_make_the_kernel_look_busy_but_cells_still_do(notebook):
    (figure,) = notebook.figures()
    listen(notebook, "statuses", "content.execution_state === 'busy'")
    figure.slide(0, 0.25)
    assert figure.readout() == "k=5 x=5 y=5"
    notebook.run("pass")
    busy_for = notebook.page.evaluate("statuses")
    assert "execute_request" in busy_for and "comm_msg" not in busy_for


def test_an_untouched_figure_draws_nothing_and_a_rerun_leaves_nothing_behind(notebook):
    census = """
import gc, ipywidgets, matplotlib.figure
gc.collect()
kinds = matplotlib.figure.Figure, ipywidgets.Widget
print(set(calls), [sum(issubclass(type(o), kind) for o in gc.get_objects()) for kind in kinds])
"""
    list(notebook.figures())
    before = notebook.run(census)
    assert before.startswith("{10} [1, ")
    for _ in range(3):
        notebook.select(0)
        notebook.command("notebook:run-cell")
    assert notebook.run(census) == before


def test_without_its_kernel_a_figure_says_so_and_reopens_as_a_still(notebook):
    (figure,) = notebook.figures()
    notebook.command("docmanager:save")
    notebook.page.evaluate("window.jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    figure.drag(0, 0.2, 0.2)
    expect(figure.element.locator(".lsq-notice")).to_contain_text("kernel", timeout=30_000)
    notebook.page.reload()
    expect(notebook.page.locator(".jp-RenderedImage img")).to_be_visible(timeout=60_000)
