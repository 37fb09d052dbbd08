"""A figure in a page with no Jupyter: narrow windows, fingers, and the parts of kernel.js."""

import contextlib
import io
from pathlib import Path

import numpy as np
import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

from lsq_helpers import live
from lsq_helpers.live import page as assets
from tests.browser.figure import Figure
from tests.harness import scene_of

SIMULATED_DRAG = Path(__file__).with_name("simulated_drag.js").read_text("utf-8").rstrip(";\n")
VALUES = ["k = 3", "w = (1.25, −0.75, 3.50)", "an error of 12.5 ± 0.25", "κ = 1.2 × 10⁸"]
SENTENCE = "This sentence is too long for a phone, and it ends where xa = (1.25, 2.50, 3.75)."


def targets(columns):
    """Each panel has a fixed red square, on which a moving dot or a label should sit."""
    figure, panels = live.subplots(1, columns, sharey=True, squeeze=False)
    dots = []
    for axes, colour in zip(panels[0], ["#0000ff", "#00ff00"], strict=False):
        axes.set(xlim=(0, 10), ylim=(0, 10), title="A panel", xlabel="across")
        axes.plot([7], [3], "s", color="#ff0000", markersize=18)
        dots += axes.plot([7], [3], "o" if dots else "D", color=colour)
    label = axes.text(2, 8, "label")
    figure.legend(
        axes.plot([], [], "k") * 2,
        ["a first long name", "and a second"],
        ncols=2,
        loc="outside upper center",
    )

    def update(k, point):
        dots[-1].set_data(*point[:, None])
        return f"{'     '.join(VALUES)}\n{SENTENCE}"

    controls = {"k": live.Slider("k", range(11), 5), "point": live.Handle("dot", axes, (7, 3))}
    return scene_of(live.show, figure, update, moving=[dots, label], description="", **controls)


@contextlib.contextmanager
def showing(browser, scene, width, **options):
    with browser.new_context(viewport={"width": width, "height": 800}, **options) as context:
        page = context.new_page()
        page.expose_function("draw", scene.frame)
        page.expose_function("narrow", scene.narrow)
        page.set_content(
            f"<style>{assets.STYLE_SHEET}</style><script>{assets.SCRIPT}</script>"
            '<body style="margin: 0; height: 3000px; font-family: sans-serif">'
        )
        page.evaluate(
            """(scene) => {
                const frames = {};
                const fetch = async (setting) => {
                    frames[keyOf(setting)] = await draw(setting.indices, setting.dragged);
                    figure.refresh();
                };
                const frame = (setting) => frames[keyOf(setting)] ?? void fetch(setting);
                const source = { frame, narrow, drag() {}, whyLate: () => "" };
                const figure = createFigure(document.body, scene, source);
            }""",
            scene.describe(),
        )
        page.locator(".lsq-narrow" if width < 600 else ".lsq-figure").wait_for()
        page.locator(".lsq-fixed").evaluate("(image) => image.decode()")
        yield Figure(page.locator(".lsq-figure"))


def pixels(image, colour):
    """The (x, y) of each pixel of this colour."""
    return np.argwhere((np.abs(image[..., :3] - colour) < 0.2).all(axis=2))[:, ::-1]


@pytest.mark.parametrize("columns", [1, 2])
@pytest.mark.parametrize("width", [360, 560, 900])
def test_at_any_width_text_is_legible_and_the_layers_and_rings_agree(browser, columns, width):
    scene = targets(columns)
    with showing(browser, scene, width) as figure:
        assert figure.page.evaluate("document.documentElement.scrollWidth") <= width
        text = figure.picture.locator("text").bounding_box()
        assert text["height"] >= 13 and 1.7 < text["width"] / text["height"] < 2.4

        image = imread(io.BytesIO(figure.page.screenshot()))
        red, centres = pixels(image, [1, 0, 0]), []
        for colour in [[0, 0, 1], [0, 1, 0]][:columns]:
            dot = pixels(image, colour)
            centres.append(centre := dot.mean(axis=0))
            square = red[np.abs(red - centre).max(axis=1) < 20]
            assert centre == pytest.approx((square.min(axis=0) + square.max(axis=0)) / 2, abs=1.5)
            assert np.ptp(dot[:, 0]) == pytest.approx(np.ptp(dot[:, 1]), abs=2)
        if columns == 2:
            across, down = centres[1] - centres[0]
            assert (down > 150 and abs(across) < 2) if width < 600 else abs(down) < 2

        ring = figure.handles.bounding_box()
        middle = np.array([ring["x"], ring["y"]]) + ring["width"] / 2
        assert middle == pytest.approx(centres[-1], abs=2)
        assert ring["width"] < 2 * text["height"]
        figure.page.mouse.move(*middle)
        figure.page.mouse.down()
        figure.page.mouse.move(text["x"], text["y"] + 0.8 * text["height"])  # the label's baseline
        assert scene.settings(*figure.settled())["point"] == pytest.approx([2, 8], abs=0.15)


def test_a_frame_is_painted_whole_whether_or_not_it_has_the_shape_of_the_last(parts):
    frames = [
        '<path d="M 0 0"></path><text x="1">a</text>',
        '<path d="M 1 1"></path><text x="2">a</text>',
        '<path d="M 1 1"></path><text x="&amp;">a</text>',
        '<path d="M 1 1"></path><text x="2">a="1"</text>',
        '<path d="M 1 1"></path><text x="2">a="2"</text>',
        '<path d="M 2 2"></path>',
    ]
    painted = parts.evaluate(
        """(frames) => {
            const layer = document.createElementNS("http://www.w3.org/2000/svg", "svg");
            const draw = createPainter(layer);
            return frames.map((frame) => (draw(frame), layer.innerHTML));
        }""",
        frames,
    )
    assert painted == frames


def test_a_readout_breaks_between_values_and_a_long_one_between_words(browser):
    with showing(browser, targets(1), 360) as figure:
        readout = figure.element.locator(".lsq-readout")
        assert readout.text_content() == f"{'     '.join(VALUES)}\n{SENTENCE}"
        line = readout.get_by_text("k = 3").bounding_box()["height"]
        for value in [*VALUES, "xa = (1.25, 2.50, 3.75)."]:
            box = readout.get_by_text(value).bounding_box()
            assert box["height"] < 1.5 * line and box["x"] + box["width"] <= 360
        assert readout.bounding_box()["height"] > 3.5 * line


def test_a_finger_taps_and_slides_a_slider_but_scrolls_past_it(browser):
    with showing(browser, targets(1), 360, has_touch=True) as figure:
        page = figure.page
        session = page.context.new_cdp_session(page)

        def stroke(start, end):
            points = [[{"x": x, "y": y}] for x, y in np.linspace(start, end, 8).tolist()]
            kinds = ["touchStart", *7 * ["touchMove"], "touchEnd"]
            for kind, touches in zip(kinds, [*points, []], strict=True):
                session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

        page.touchscreen.tap(*figure.on_track(0, 0.2))
        expect(figure.sliders).to_have_value("2")
        stroke(figure.on_track(0), figure.on_track(0, 0.8))
        expect(figure.sliders).to_have_value("8")
        x, y = figure.on_track(0, 0.1)
        stroke((x, y), (x + 25, y - 150))
        page.wait_for_function("scrollY > 50")
        assert figure.settled()[0] == [8]


def test_a_button_follows_a_mouse_at_once_a_finger_once_lifted_and_the_keyboard(browser):
    figure, axes = live.subplots()
    fruit = live.Choice("fruit", ["apple", "banana", "cherry"], "apple")
    scene = scene_of(
        live.show, figure, lambda fruit: fruit, moving=axes.plot([0]), description="", fruit=fruit
    )
    with showing(browser, scene, 900, has_touch=True) as figure:
        page = figure.page
        apple, banana, cherry = page.get_by_role("group").get_by_role("button").all()
        banana.hover()
        page.mouse.down()
        assert figure.readout() == "banana"
        page.mouse.up()
        expect(banana).to_be_focused()
        apple.press("Enter")
        assert figure.readout() == "apple"

        box, session = cherry.bounding_box(), page.context.new_cdp_session(page)
        finger = {"x": box["x"] + 9, "y": box["y"] + 9}
        session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
        assert figure.readout() == "apple"
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        expect(cherry).to_have_attribute("aria-pressed", "true")
        assert figure.readout() == "cherry"


@pytest.fixture
def parts(browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.clock.install(time=0)
        page.goto("about:blank")
        page.clock.pause_at(3600)  # from here, time passes only when a test says so
        page.add_script_tag(
            content=assets.SCRIPT + assets.read("cache.js", "heading.js", "kernel.js")
        )
        yield page


@pytest.mark.parametrize("swings", [(0.7, 1), (0.3, 0.4)], ids=["brisk", "gentle"])
def test_over_a_slow_link_a_point_keeps_near_the_hand_and_is_exact_at_rest(parts, swings):
    times = np.arange(115)[:, None] / 60
    path = np.round([200, 150] - [120, 90] * np.cos(2 * np.pi * times * swings))
    parts.evaluate(SIMULATED_DRAG, [110, path.tolist()])
    parts.clock.run_for(2500)
    behind = np.linalg.norm(path - parts.evaluate("seen"), axis=1).mean()
    speed = 60 * np.linalg.norm(np.diff(path, axis=0), axis=1).mean()
    assert behind / speed < 0.05
    assert parts.evaluate("shown.points[0]") == path[-1].tolist()


def test_the_cache_keeps_to_12_mb_and_offers_only_frames_that_differ_in_one_part(parts):
    held, nearest = parts.evaluate(
        """() => {
            const cache = createCache();
            const at = (...indices) => ({ indices, dragged: [] });
            const svg = "x".repeat(990_000);
            for (let k = 0; k < 30; k++) {
                cache.add(at(k, k % 2), { svg, k });
                cache.get(keyOf(at(0, 0)));
            }
            const held = (_, k) => cache.get(keyOf(at(k, k % 2)))?.k ?? [];
            const all = Array.from({ length: 30 }, held);
            return [all.flat(), cache.nearest(at(40, 0), { control: 0 }).k];
        }"""
    )
    assert held == [0, *range(19, 30)] and nearest == 28
