"""A reader's hand on a knob or a point, timed by stopwatch.js."""

import itertools
import time
from pathlib import Path

STOPWATCH = Path(__file__).with_name("stopwatch.js").read_text("utf-8").rstrip(";\n")
CLEAR = "stopwatch.moves = [], stopwatch.paints = []"
REFRESH = 1 / 60  # seconds
PHASES = itertools.count(0, 0.618 * REFRESH)  # the golden ratio spreads any run of them evenly


def timed(page, act, quiet):
    """Milliseconds from one mouse event to the last paint that it causes."""
    page.evaluate(CLEAR)
    # At a steady beat, every event would have the same luck with the screen's next refresh.
    time.sleep((next(PHASES) - time.perf_counter()) % REFRESH)
    act()
    time.sleep(quiet)  # asking earlier would disturb the page
    page.wait_for_function("stopwatch.paints.length", timeout=10_000)
    return page.evaluate("stopwatch.paints.at(-1) - stopwatch.moves[0]")


class Hand:
    """Holds a knob or a point, and moves it among `stops` on the screen."""

    def __init__(self, grip, stops, at, quiet):
        self.page, self.grip, self.stops, self.at, self.quiet = grip.page, grip, stops, at, quiet

    def __enter__(self):
        self.grip.hover()
        self.page.mouse.down()
        time.sleep(self.quiet)
        return self

    def __exit__(self, *_):
        self.page.mouse.up()

    def latency(self, index, quiet=None):
        return timed(
            self.page, lambda: self.page.mouse.move(*self.stops[index]), quiet or self.quiet
        )

    def jump(self, pointing):
        """A press far along the track: by a mouse that points there first, or out of the blue."""
        x, y = self.stops[len(self.stops) * (3 if 2 * self.at < len(self.stops) else 1) // 4]
        if pointing:
            self.page.mouse.move(x, y)
        time.sleep(self.quiet)
        session = self.page.context.new_cdp_session(self.page)

        def press(kind="mousePressed"):
            event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}
            session.send("Input.dispatchMouseEvent", event)

        latency = timed(self.page, press, 0.3)  # the slider takes no other press for so long
        press("mouseReleased")
        session.detach()
        return latency

    def rate(self, events=100):
        """Pictures painted a second while the hand goes to and fro, a stop for each event."""
        count = len(self.stops)
        route = itertools.cycle([*range(count), *range(count - 2, 0, -1)])
        self.page.evaluate(CLEAR)
        for index in itertools.islice(route, self.at + 1, self.at + 1 + events):
            self.page.mouse.move(*self.stops[index])
        moves, paints = self.page.evaluate("[stopwatch.moves, stopwatch.paints]")
        time.sleep(self.quiet)
        return 1000 * sum(paint <= moves[-1] for paint in paints) / (moves[-1] - moves[0])

    def nearby(self, count):
        """Stops round the opening one, each different from the last."""
        others = sorted(range(len(self.stops)), key=lambda index: abs(index - self.at))[:5]
        return list(itertools.islice(itertools.cycle(others), 1, count + 1))


def finest_slider(element, quiet):
    def reading(knob, name):
        return round(float(knob.get_attribute(f"aria-value{name}")))

    knob = max(element.locator(".noUi-handle").all(), key=lambda knob: reading(knob, "max"))
    track, last = knob.locator("../..").bounding_box(), reading(knob, "max")
    stops = [(track["x"] + track["width"] * k / last, track["y"]) for k in range(last + 1)]
    return Hand(knob, stops, reading(knob, "now"), quiet)


def first_point(figure, quiet):
    """Moves diagonally towards the middle of the picture, and never twice to the same place."""
    ring, box = figure.handles.first.bounding_box(), figure.picture.bounding_box()
    x, y = ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2
    dx = 1 if x < box["x"] + box["width"] / 2 else -1
    dy = 1 if y < box["y"] + box["height"] / 2 else -1
    stops = [(x + dx * k, y + dy * k) for k in range(101)]
    return Hand(figure.handles.first, stops, 0, quiet)
