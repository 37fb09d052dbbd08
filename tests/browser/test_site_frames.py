"""A figure with no kernel: every stop is there, and is fetched only when it may be needed."""

import functools
import itertools
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from lsq_helpers import live
from tests.browser import web
from tests.browser.figure import Figure
from tests.harness import scene_of
from tools.site import frames

NUMBER = r"-?\d+\.?\d*"


@functools.cache
def scene():
    figure, axes = live.subplots()
    axes.set(xlim=(0, 10), ylim=(-5, 5))
    (line,) = axes.plot([], [], alpha=0.35)
    (extra,) = axes.plot([], [], "s")
    label = axes.text(1, 1, "", parse_math=False)

    def update(end, slope, shown):
        line.set_data([0.123, end / 3], [0, slope / 7])
        extra.set_data([1] * int(shown), [2] * int(shown))  # so the number of paths varies
        label.set_text(f'</script><path d="{end}.125 $价格$')
        return f"<b>{end}, {slope}, {shown}"

    controls = {
        "end": live.Slider("</script>", range(23), 1),
        "slope": live.Slider("slope", range(5), 3),
        "shown": live.Choice("shown", ["0", "1"]),
    }
    moving = [line, extra, label]
    return scene_of(live.show, figure, update, moving=moving, description="<i>", **controls)


@pytest.fixture(scope="module")
def folder(browser):
    """A page with the site's scripts, and with this figure below the first screen."""
    folder = web.site().folder / "own"
    frames.write(scene(), folder, None)
    head = (folder.parent / "run.html").read_text("utf-8").partition("<article")[0]
    gap = '<div style="height: 2000px"></div>'
    text = f"{head}<article>{gap}{frames.markup(scene(), 'own/')}</article>"
    (folder.parent / "own.htm").write_text(text, "utf-8")
    return folder


@pytest.fixture
def page(browser, folder):
    with web.reader(browser) as page:
        yield page


def test_every_setting_shows_the_frame_that_the_notebook_would(page):
    web.visit(page, web.site().file("own.htm"))
    figure = Figure(page.locator(".lsq-figure"))
    assert figure.sliders.evaluate_all("(sliders) => sliders.map(({ max }) => max)") == ["22", "4"]
    settings = list(itertools.product(range(23), range(5), range(2)))
    shown = figure.element.evaluate(
        """async (figure, settings) => {
          const picture = figure.querySelector(".lsq-picture"), shown = [];
          for (const setting of settings) {
            figure.querySelectorAll("input").forEach((slider, k) => {
              slider.value = setting[k];
              slider.dispatchEvent(new Event("input"));
            });
            figure.querySelectorAll(".lsq-choice button")[setting[2]].click();
            while (!picture.dataset.key) await new Promise(requestAnimationFrame);
            shown.push([picture.frame.svg, figure.querySelector(".lsq-readout").textContent]);
          }
          return shown;
        }""",
        settings,
    )
    for setting, (svg, readout) in zip(settings, shown, strict=True):
        frame = scene().frame(setting)
        assert readout == frame["readout"] == "<b>{}, {}, {}".format(*setting)
        assert "".join(re.sub(NUMBER, "", svg).split()) == "".join(
            re.sub(NUMBER, "", frame["svg"]).split()
        )
        ours, theirs = (np.array(re.findall(NUMBER, s), float) for s in (svg, frame["svg"]))
        assert np.abs(ours - theirs).max() < 0.1
        assert f"{setting[0]}.125 $价格$" in svg and "opacity: 0.35" in svg
    assert page.locator("article :is(b, i)").count() == 0


def test_only_the_pieces_within_one_move_are_fetched_and_only_once_in_view(page, folder):
    asked = set()
    page.on("request", lambda request: asked.update(re.findall(r"piece[\d-]+", request.url)))
    with web.site().served() as top:
        web.visit(page, f"{top}own.htm")
        assert not asked
        figure = Figure(page.locator(".lsq-figure")).centre()
        figure.slide(0, 1)
        assert figure.readout() == "<b>22, 3, 0"
    assert 0 < len(asked) < len(list(folder.glob("piece*")))


def test_a_piece_that_does_not_come_is_reported_and_tried_again(page):
    with web.site().served() as top:
        page.route("**/piece*", lambda route: route.abort())
        figure = Figure(web.visit(page, f"{top}own.htm").locator(".lsq-figure")).centre()
        figure.sliders.first.press("End")
        expect(figure.notice).to_contain_text("did not load", timeout=30_000)
        page.unroute("**/piece*")
        assert figure.readout() == "<b>22, 3, 0"
        expect(figure.notice).to_be_empty()
