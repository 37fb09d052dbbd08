"""A reader's hand on a knob, a button or a point, timed by stopwatch.js."""

import itertools
import time
from pathlib import Path

import numpy as np

STOPWATCH = Path(__file__).with_name("stopwatch.js").read_text("utf-8").rstrip(";\n")
CLEAR = "stopwatch.moves = [], stopwatch.paints = []"
REFRESH = 1 / 60  # seconds
GOLDEN = 0.618  # its multiples, less their whole parts, spread evenly in any run
PHASES = itertools.count(0, GOLDEN * REFRESH)
QUIET = 50  # ms without a paint, after which a picture is complete and the page is idle again
SWINGS = np.array([0.7, 1.0])  # a second, across and down
SWING_TIME = 2  # seconds


def wait_until_idle(page):
    """JupyterLab goes on rendering a new page in its idle time, which would slow every paint."""
    page.evaluate(
        """async () => {
            for (let calm = 0, tries = 0; calm < 3 && tries < 500; tries++) {
                const idle = await new Promise(requestIdleCallback);
                calm = idle.timeRemaining() > 25 ? calm + 1 : 0;
            }
        }"""
    )


def timed(page, act):
    """Milliseconds from one mouse event to the last paint that it causes."""
    page.evaluate(CLEAR)
    # At a steady beat, every event would have the same luck with the screen's next refresh.
    time.sleep((next(PHASES) - time.perf_counter()) % REFRESH)
    act()
    time.sleep(QUIET / 1000)  # asking earlier would disturb the page
    return page.evaluate("(quiet) => stopwatch.latency(quiet)", QUIET)


class Hand:
    """Works a control whose settings lie at `stops` on the screen, and which stands at `at`."""

    def __init__(self, page, stops, at):
        self.page, self.stops, self.at = page, stops, at
        self.session = page.context.new_cdp_session(page)
        self.places = itertools.count(at / len(stops) + GOLDEN, GOLDEN)

    def far_stop(self):
        """Another stop, some two fifths of the track away or more, and a new one while any is."""
        indices = (int(place % 1 * len(self.stops)) for place in self.places)
        self.at = next(index for index in indices if index != self.at)
        return self.stops[self.at]

    def send(self, kind, stop):
        event = {"type": kind, "x": stop[0], "y": stop[1], "button": "left", "clickCount": 1}
        self.session.send("Input.dispatchMouseEvent", event)

    def tap(self):
        """A press far along the track, with no pointing beforehand."""
        stop = self.far_stop()
        latency = timed(self.page, lambda: self.send("mousePressed", stop))
        self.send("mouseReleased", stop)
        time.sleep(2 * QUIET / 1000)  # JupyterLab now selects the cell
        return latency

    def take_hold(self):
        self.page.mouse.move(*self.stops[self.at])
        self.page.mouse.down()
        time.sleep(QUIET / 1000)

    def jumps(self, count):
        """Long jumps in mid-drag."""
        self.take_hold()
        move = self.page.mouse.move
        times = [timed(self.page, lambda: move(*self.far_stop())) for _ in range(count)]
        self.page.mouse.up()
        return times

    def rate(self, events):
        """Pictures painted a second while the hand goes to and fro, a stop for each event."""
        count = len(self.stops)
        route = itertools.cycle([*range(count), *range(count - 2, 0, -1)])
        self.take_hold()
        self.page.evaluate(CLEAR)
        for index in itertools.islice(route, self.at + 1, self.at + 1 + events):
            self.at = index
            self.page.mouse.move(*self.stops[self.at])
        moves, paints = self.page.evaluate("[stopwatch.moves, stopwatch.paints]")
        self.page.mouse.up()
        return 1000 * sum(paint <= moves[-1] for paint in paints) / (moves[-1] - moves[0])


def on_finest_slider(figure):
    lasts = figure.sliders.evaluate_all("(sliders) => sliders.map(({ max }) => Number(max))")
    number = lasts.index(max(lasts))
    stops = np.linspace(figure.on_track(number, 0), figure.on_track(number, 1), max(lasts) + 1)
    return Hand(figure.page, stops.tolist(), int(figure.sliders.nth(number).input_value()))


def on_stock_slider(element):
    knob = element.locator(".noUi-handle")
    last, now = (round(float(knob.get_attribute(f"aria-value{name}"))) for name in ("max", "now"))
    track = knob.locator("../..").bounding_box()
    stops = [(track["x"] + track["width"] * k / last, track["y"]) for k in range(last + 1)]
    return Hand(element.page, stops, now)


def on_buttons(figure):
    buttons = figure.element.locator(".lsq-choice").first.get_by_role("button").all()
    stops = [(box["x"] + 9, box["y"] + 9) for box in (b.bounding_box() for b in buttons)]
    pressed = [button.get_attribute("aria-pressed") for button in buttons]
    return Hand(figure.page, stops, pressed.index("true"))


def swing(figure):
    """Swing the first point about in its panel. Returns its mean distance behind the ring over
    the ring's mean speed, in ms, and whether the picture was exact once the hand had stopped."""
    page, ring = figure.page, figure.handles.first

    def reach(x, y):
        page.mouse.move(x, y)
        box = ring.bounding_box()
        return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])

    ring.hover()
    page.mouse.down()
    low, high = reach(0, 0), reach(*(length - 1 for length in page.viewport_size.values()))
    middle, amplitude = (low + high) / 2, 0.35 * (high - low)
    reach(*(middle - amplitude))
    figure.settled()
    page.evaluate("void stopwatch.follow()")
    began = time.perf_counter()
    while (now := time.perf_counter() - began) < SWING_TIME:
        page.mouse.move(*(middle - amplitude * np.cos(2 * np.pi * SWINGS * now)))
    times, *places = np.array(page.evaluate("stopwatch.trail")).T
    hand, drawn = np.transpose(places[:2]), np.transpose(places[2:])
    behind = np.linalg.norm(hand - drawn, axis=1)[1:] @ np.diff(times)
    travelled = np.linalg.norm(np.diff(hand, axis=0), axis=1).sum()
    _, (shown, *_) = figure.settled()
    resting = page.evaluate(
        "() => { const last = stopwatch.trail.at(-1); stopwatch.trail = null; return last }"
    )
    page.mouse.up()
    return behind / travelled, bool(np.allclose(shown, resting[1:3], atol=0.1))
