"""Times every live figure and the peers in JupyterLab, from the mouse event to the paint.

A figure can be met for the first time only once, so the figures take the links and the processor's
speeds in turn. Each is then timed in mid-drag on the local link at full speed as well.
"""

import argparse
import contextlib
import itertools
import math
import time
from collections import defaultdict, deque
from statistics import median
from typing import NamedTuple

from benchmarks import hand, peers
from benchmarks.slow_link import Proxy
from tests.browser import lab
from tools import chapters

ROUND_TRIPS = {"local": 0.0, "slow": 0.1}  # seconds
MOMENT = 1.0  # seconds for which a figure is in view before it is first touched
JUMPS = 9
EVENTS = 30  # over which updates a second are counted
MID_DRAG, FIRST, RATE, POINT = "mid-drag", "first tap", "updates a second", "dragged point"
TARGETS = {(MID_DRAG, "slow"): 8}  # times as fast as bqplot; every other is 2
POINT_TARGET = 50  # ms


class Condition(NamedTuple):
    link: str
    throttle: int

    def __str__(self):
        return self.link + f", CPU ÷ {self.throttle}" * (self.throttle > 1)


PLAIN = Condition("local", 1)


class Throttle:
    def __init__(self, page):
        self.session = page.context.new_cdp_session(page)

    @contextlib.contextmanager
    def __call__(self, rate):
        self.session.send("Emulation.setCPUThrottlingRate", {"rate": rate})
        yield
        self.session.send("Emulation.setCPUThrottlingRate", {"rate": 1})


class Peer:
    """The peers' scene on a bare page of its own. It stays open, to be timed again between the
    chapters, since a machine's speed drifts."""

    def __init__(self, notebook, kind):
        notebook.command("notebook:run-all-cells")
        output = notebook.show(1).locator(".jp-Cell-outputArea")
        output.locator("img, canvas, .bqplot").first.wait_for()
        output.locator(".noUi-handle").hover()  # waits for the page to stop moving
        hand.wait_until_idle(notebook.page)
        output.evaluate(hand.STOPWATCH, kind)
        self.hand, self.throttle = hand.on_stock_slider(output), Throttle(notebook.page)
        self.hand.jumps(3)  # to warm up
        self.moves, self.rates = defaultdict(list), {}

    def time(self, throttle):
        with self.throttle(throttle):
            self.moves[throttle] += self.hand.jumps(JUMPS)
            if throttle not in self.rates:
                self.rates[throttle] = self.hand.rate(EVENTS)
                self.hand.page.evaluate("stopwatch.latency(400)")  # until it has caught up


class Results:
    def __init__(self, rivals):
        self.rivals, self.found, self.inexact = rivals, defaultdict(list), 0

    def ratio(self, what, condition, value):
        peer = self.rivals["bqplot", condition.link]
        if what == RATE:
            return value / peer.rates[condition.throttle]
        return median(peer.moves[condition.throttle]) / value

    def add(self, name, measurements):
        cells = []
        for what, condition, value in measurements:
            self.found[what, condition].append(value)
            ratio = "" if what == POINT else f" ({self.ratio(what, condition, value):.1f}×)"
            cells.append(f"{what}, {condition}: {value:.1f}{ratio}")
        print(f"- {name}. {'; '.join(cells)}", flush=True)

    def summarise(self):
        print("\n| peer | condition | a move, ms | updates a second |\n|---|---|---|---|")
        for (kind, link), peer in self.rivals.items():
            for throttle, moves in peer.moves.items():
                numbers = f"{median(moves):.1f} | {peer.rates[throttle]:.1f}"
                print(f"| {kind} | {Condition(link, throttle)} | {numbers} |")
        print(
            "\n| what | condition | figures | ours: median (range) | against bqplot | target "
            f"| share that meets it |\n{'|---' * 7}|"
        )
        for (what, condition), values in sorted(self.found.items()):
            if what == POINT:
                against, target = "–", f"{POINT_TARGET} ms"
                met = sum(value <= POINT_TARGET for value in values)
            else:
                ratios = [self.ratio(what, condition, value) for value in values]
                least = TARGETS.get((what, condition.link), 2)
                against, target = spread(ratios, "×"), f"{least}×"
                met = sum(ratio >= least for ratio in ratios)
            ours = spread(values, "" if what == RATE else " ms")
            cells = [
                what,
                condition,
                len(values),
                ours,
                against,
                target,
                f"{met / len(values):.0%}",
            ]
            print(f"| {' | '.join(map(str, cells))} |")
        print(f"\nDragged points that were not exact at rest: {self.inexact}.", flush=True)


def spread(values, unit):
    return f"{median(values):.1f}{unit} ({min(values):.1f}–{max(values):.1f})"


class Course:
    """One JupyterLab page that opens the chapters in turn, through a link that can be slowed."""

    def __init__(self, page, proxy, conditions, results):
        self.notebook, self.proxy, self.results = lab.Notebook(page), proxy, results
        self.conditions = deque(conditions)
        self.throttle = Throttle(page)

    @contextlib.contextmanager
    def under(self, condition):
        self.proxy.round_trip = ROUND_TRIPS[condition.link]
        with self.throttle(condition.throttle):
            yield
        self.proxy.round_trip = 0

    @contextlib.contextmanager
    def running(self, name):
        with lab.with_kernel(self.notebook.page, f"{name}.ipynb") as notebook:
            # Run All scrolls to the last cell. Going there first keeps figures from fetching early.
            notebook.show(len(notebook.outputs()) - 1)
            notebook.run_all()
            hand.wait_until_idle(notebook.page)
            yield

    def time_chapter(self, name):
        with self.running(name):
            figures = self.notebook.figures()
            for number in itertools.count(1):
                with self.under(condition := self.conditions[0]):
                    if (figure := next(figures, None)) is None:
                        return
                    found = list(self.meet(figure, condition, with_rate=number == 1))
                found += self.finish(figure, condition)
                self.results.add(f"{name}, figure {number}", found)
                self.conditions.rotate(-1)

    def meet(self, figure, condition, with_rate):
        figure.element.evaluate(hand.STOPWATCH, "live")
        knob = hand.on_finest_slider(figure) if figure.sliders.count() else None
        buttons = hand.on_buttons(figure) if figure.element.locator(".lsq-choice").count() else None
        time.sleep(MOMENT)
        if knob:
            yield FIRST, condition, knob.tap()
            yield MID_DRAG, condition, median(knob.jumps(JUMPS))
            if with_rate:
                yield RATE, condition, knob.rate(EVENTS)
        elif buttons:
            yield FIRST, condition, buttons.tap()

    def finish(self, figure, met):
        if met != PLAIN and PLAIN in self.conditions and figure.sliders.count():
            yield MID_DRAG, PLAIN, median(hand.on_finest_slider(figure).jumps(JUMPS))
        if figure.handles.count():
            slowest = max((c.link for c in self.conditions), key=ROUND_TRIPS.get)
            with self.under(condition := met._replace(link=slowest)):
                lag, exact = hand.swing(figure)
            self.results.inexact += not exact
            yield POINT, condition, lag

    def time_a_cell_beside_fetching(self):
        notebook, times = self.notebook, defaultdict(list)
        with self.running("live"):
            notebook.run("pass")
            for fetching in (False, True) * 3:
                if fetching:  # a new figure begins to fetch a fifth of a second after it appears
                    notebook.select(1)
                    notebook.command("notebook:run-cell")
                    next(notebook.figures())
                time.sleep(0.25 if fetching else 0.7)
                notebook.select(2)
                began = time.perf_counter()
                notebook.command("notebook:run-cell")
                times[fetching].append(1000 * (time.perf_counter() - began))
        alone, beside = map(median, times.values())
        print(f"\nAn empty cell takes {alone:.0f} ms, and {beside:.0f} ms while a figure fetches.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chapters", nargs="*", help="such as 03 07; by default, all")
    parser.add_argument("--links", nargs="+", choices=ROUND_TRIPS, default=list(ROUND_TRIPS))
    parser.add_argument("--throttles", nargs="+", type=int, default=[1, 2])
    parser.add_argument("--also", nargs="+", choices=["interact", "ipympl"], default=[])
    parser.add_argument("--minutes", type=float, default=math.inf, help="then start no chapter")
    options = parser.parse_args()
    deadline = time.monotonic() + 60 * options.minutes
    conditions = [Condition(link, rate) for rate in options.throttles for link in options.links]
    names = [script.stem for script in chapters.scripts(prefixes=options.chapters)]
    with contextlib.ExitStack() as stack:
        browser, server = stack.enter_context(lab.chromium()), stack.enter_context(lab.jupyterlab())
        server.write("live", peers.PROBLEM, peers.SCENES["live"])
        rivals = {}
        for kind, link in itertools.product(["bqplot", *options.also], options.links):
            server.write(name := f"{kind}_{link}", peers.PROBLEM, peers.SCENES[kind])
            proxy = Proxy(server.port) if ROUND_TRIPS[link] else None
            notebook = stack.enter_context(server.open(browser, name, proxy and proxy.port))
            rivals[kind, link] = peer = Peer(notebook, kind)
            if proxy:
                proxy.round_trip = ROUND_TRIPS[link]
            for throttle in options.throttles:
                peer.time(throttle)
        results, proxy = Results(rivals), Proxy(server.port)
        page = stack.enter_context(server.visit(browser, port=proxy.port))
        course = Course(page, proxy, conditions, results)
        try:
            for name, again in zip(names, itertools.cycle(conditions), strict=False):
                if time.monotonic() > deadline:
                    print(f"- {name}: not timed, for lack of time.")
                    continue
                course.time_chapter(name)
                rivals["bqplot", again.link].time(again.throttle)
        finally:
            results.summarise()
        course.time_a_cell_beside_fetching()


if __name__ == "__main__":
    main()
