"""The live-figure mechanism in JupyterLab, on a figure whose right picture is easy to state."""

import math

import pytest
from playwright.sync_api import expect

from tests.browser import lab

FIGURE = """
import pathlib, time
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
    if k == 1:
        print(*4 * ["more"], sep="\\n")
    return f"k={k} x={point[0]:g} y={point[1]:g}"

live.show(figure, update, moving=[dot, label], description="A dot.",
          k=live.Slider("k", range(21), 10), point=live.Handle("dot", axes, (5, 5), snap=1))
"""
UNTIL_TOLD = "while not pathlib.Path('go').exists(): time.sleep(0.05)\npathlib.Path('go').unlink()"
SLOW = {"timeout": lab.PATIENCE}


@pytest.fixture
def unrun(server, lab_page):
    server.write("dot", FIGURE, UNTIL_TOLD)
    with lab.with_kernel(lab_page, "dot.ipynb") as notebook:
        yield notebook


@pytest.fixture
def in_a_new_page(server, browser):
    server.write("dot", FIGURE)
    with server.open(browser, "dot") as notebook:
        yield notebook


def run_cell(notebook, index, wait=True):
    notebook.select(index)
    notebook.page.evaluate(
        f"{'' if wait else 'void '}jupyterapp.commands.execute('notebook:run-cell')"
    )


@pytest.fixture
def notebook(unrun):
    run_cell(unrun, 0)
    return unrun


def listen(notebook, name, value):
    """In the page's list `name`, note `value` for each kernel message that has one."""
    notebook.page.evaluate(
        f"""() => {{
            window.{name} = [];
            {lab.PANEL}.sessionContext.iopubMessage.connect((_, {{ content, parent_header }}) => {{
                if ({value}) {name}.push({value});
            }});
        }}"""
    )


def still(page):
    return page.locator(".jp-NotebookPanel .jp-RenderedImage img")


def test_keys_drags_errors_and_reset(notebook):
    (figure,) = notebook.figures()
    keyboard = notebook.page.keyboard
    assert figure.readout() == "k=10 x=5 y=5"
    expect(still(notebook.page)).to_be_hidden()
    assert figure.picture.locator("text").text_content() == "<i>10</i> $价格$"

    figure.sliders.focus()
    keyboard.press("ArrowRight")
    keyboard.press("ArrowUp")
    assert figure.readout() == "k=12 x=5 y=5"
    expect(figure.sliders).to_have_attribute("aria-valuetext", "12")
    figure.handles.focus()
    keyboard.press("ArrowUp")
    assert figure.readout() == "k=12 x=5 y=6"

    figure.slide(0, 1)
    expect(figure.notice).to_contain_text("ValueError: <b>too far</b>", **SLOW)
    expect(figure.notice).to_contain_text('In update, line 14: raise ValueError("<b>too far</b>")')
    figure.slide(0, 0)
    assert figure.readout() == "k=0 x=5 y=6"
    expect(figure.notice).to_be_empty()

    # Frames for the old point are still on their way, and must not be shown for the new one.
    figure.drag(0, 1, 0)
    figure.slide(0, 0.25)
    assert figure.readout() == "k=5 x=10 y=10"
    figure.reset()
    assert figure.readout() == "k=10 x=5 y=5"


def test_a_control_follows_the_hand_and_selects_its_cell_only_when_let_go(notebook):
    notebook.run("pass")
    (figure,) = notebook.figures()
    page, ring = notebook.page, figure.handles.bounding_box()
    x, y = ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2
    for control, start, end, held, after_a_key in [
        (
            figure.sliders,
            figure.on_track(0),
            figure.on_track(0, 0.25),
            "k=5 x=5 y=5",
            "k=6 x=5 y=5",
        ),
        (figure.handles, (x, y), (x, 0), "k=6 x=5 y=10", "k=6 x=6 y=10"),
    ]:
        page.evaluate("document.activeElement.blur()")
        page.evaluate(f"{lab.PANEL}.content.activeCellIndex = 1")
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=8)
        assert figure.readout() == held
        assert notebook.selected() != 0
        page.mouse.up()
        expect(control).to_be_focused(**SLOW)
        assert notebook.selected() == 0
        page.keyboard.press("ArrowRight")
        assert figure.readout() == after_a_key


def test_a_figure_in_view_fetches_its_slider_and_says_when_it_waits_for_a_cell(unrun, server):
    listen(unrun, "fetched", "content.data?.content?.frames")
    run_cell(unrun, 0)
    (figure,) = unrun.figures()
    unrun.page.wait_for_function("fetched.flat().length === 20")
    listen(unrun, "began", "content.data?.state?.cell_is_running")
    run_cell(unrun, 1, wait=False)
    unrun.page.wait_for_function("began.length")
    figure.centre().slide(0, 0.15)
    assert figure.readout() == "k=3 x=5 y=5"
    figure.drag(0, 1, 0)
    expect(figure.notice).to_contain_text("A cell is running", **SLOW)
    (server.folder / "go").touch()
    assert figure.readout() == "k=3 x=10 y=10"
    expect(figure.notice).to_be_empty()


def test_a_figure_comes_alive_however_late_it_starts(in_a_new_page):
    page, errors = in_a_new_page.page, []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda message: errors.append(message.text))
    # A slow processor alone may just meet anywidget's two seconds, so stall the page as well.
    page.evaluate(
        """() => {
            const { createObjectURL } = URL;
            URL.createObjectURL = (blob) => {
                for (const end = Date.now() + 2500; Date.now() < end; );
                return createObjectURL(blob);
            };
        }"""
    )
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 8})
    run_cell(in_a_new_page, 0)
    page.locator(".lsq-figure").wait_for()
    session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    (figure,) = in_a_new_page.figures()
    figure.slide(0, 0.25)
    assert figure.readout() == "k=5 x=5 y=5"
    assert any("Failed to initialize model" in error for error in errors), "it was not late"


def test_a_long_readout_is_shown_whole_and_the_controls_do_not_jump_back(notebook):
    (figure,) = notebook.figures()
    room = figure.element.locator(".lsq-room")
    figure.slide(0, 0.05)
    assert figure.readout() == "k=1 x=5 y=5" + 4 * "\nmore"
    height = figure.element.locator(".lsq-readout").bounding_box()["height"]
    expect(room).to_have_css("height", f"{math.ceil(height)}px")
    figure.centre().reset()
    assert figure.readout() == "k=10 x=5 y=5"
    assert room.bounding_box()["height"] >= height
    notebook.page.set_viewport_size({"width": 1100, "height": 720})
    expect(room).not_to_have_css("height", f"{math.ceil(height)}px")


def test_a_narrow_window_gets_its_layout_from_the_kernel_and_a_wide_one_takes_it_back(notebook):
    (figure,) = notebook.figures()
    for width, layouts in [(800, 1), (360, 1), (1280, 0)]:
        notebook.page.set_viewport_size({"width": width, "height": 720})
        if width == 360:
            notebook.page.evaluate("jupyterapp.shell.collapseLeft()")
        expect(notebook.page.locator(".lsq-narrow")).to_have_count(layouts, **SLOW)
        figure.centre().drag(0, 1, 0)
        figure.slide(0, 0.25)
        assert figure.readout() == "k=5 x=10 y=10"
        assert figure.picture.locator("text").bounding_box()["height"] >= 12
        figure.reset()


def test_frames_do_not_make_the_kernel_look_busy_and_a_rerun_leaves_nothing_behind(notebook):
    census = """
import gc, ipywidgets, matplotlib.figure
gc.collect()
kinds = matplotlib.figure.Figure, ipywidgets.Widget
print([sum(issubclass(type(o), kind) for o in gc.get_objects()) for kind in kinds])
"""
    (figure,) = notebook.figures()
    listen(notebook, "busy", "content.execution_state === 'busy' && parent_header.msg_type")
    figure.drag(0, 1, 0)
    figure.slide(0, 0.25)
    assert figure.readout() == "k=5 x=10 y=10"
    before = notebook.run(census)
    busy_for = notebook.page.evaluate("busy")
    assert "execute_request" in busy_for and "comm_msg" not in busy_for
    assert before.startswith("[1, ")
    for _ in range(3):
        run_cell(notebook, 0)
    assert notebook.run(census) == before


def assert_is_a_still(page):
    expect(page.get_by_text("run the notebook to make it live")).to_be_visible(**SLOW)
    expect(still(page)).to_be_visible()
    expect(page.get_by_text("model not found")).to_have_count(0)


def test_a_saved_figure_reopens_live_while_its_kernel_lasts_and_then_as_a_still(
    server, browser, lab_page
):
    server.write("dot", FIGURE)
    with lab.with_kernel(lab_page, "dot.ipynb") as notebook:
        run_cell(notebook, 0)
        (figure,) = notebook.figures()
        figure.slide(0, 0.25)
        notebook.run("pass")  # by now the kernel has heard of the move
        notebook.command("docmanager:save")
        with server.visit(browser, "dot.ipynb") as page:
            page.locator(".lsq-figure").wait_for()
            (again,) = lab.Notebook(page).figures()
            assert again.readout() == "k=5 x=5 y=5"
        lab_page.evaluate(f"{lab.PANEL}.sessionContext.shutdown()")
        notebook.show(0)
        assert_is_a_still(lab_page)
    assert "widget-view" in (server.folder / "dot.ipynb").read_text("utf-8")
    with lab.with_kernel(lab_page, "dot.ipynb") as reopened:
        reopened.show(0)
        assert_is_a_still(reopened.page)
        assert not reopened.page.evaluate(f"{lab.PANEL}.model.dirty")
        run_cell(reopened, 0)
        assert next(reopened.figures()).readout() == "k=10 x=5 y=5"
        reopened.page.evaluate(f"{lab.PANEL}.sessionContext.restartKernel()")
        assert_is_a_still(reopened.page)
