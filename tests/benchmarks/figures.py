"""Times every live figure and the peers in JupyterLab, from the mouse event to the paint.

Arguments pick chapters: `03 07`.
"""

import contextlib
import itertools
import sys
import time
from pathlib import Path
from statistics import median

from tests.benchmarks import peers, slow_link
from tests.browser import lab
from tools import chapters

STOPWATCH = Path(__file__).with_name("stopwatch.js").read_text("utf-8").rstrip(";\n")
UNCACHED = ("first", "jump", "drag")
LINKS = {"local": 0, "100 ms round trip": 0.1}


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

    def _moves(self, indices):
        self.page.evaluate("stopwatch.moves = [], stopwatch.paints = []")
        for index in indices:
            self.page.mouse.move(*self.stops[index])

    def latency(self, index, quiet=None):
        """Milliseconds from one move to the last paint that it causes."""
        self._moves([index])
        time.sleep(quiet or self.quiet)  # asking earlier would disturb the page
        self.page.wait_for_function("stopwatch.paints.length", timeout=10_000)
        return self.page.evaluate("stopwatch.paints.at(-1) - stopwatch.moves[0]")

    def jump(self):
        """Milliseconds from a click far along the track to the paint."""
        far = len(self.stops) * (3 if 2 * self.at < len(self.stops) else 1) // 4
        self._moves([far])
        time.sleep(self.quiet)
        self._moves([])
        self.page.mouse.down()
        time.sleep(0.35)  # the knob glides there, and takes no other click until it has
        self.page.mouse.up()
        return self.page.evaluate("stopwatch.paints.at(-1) - stopwatch.moves[0]")

    def rate(self, events=100):
        """Pictures painted a second while the hand goes to and fro, a stop for each event."""
        count = len(self.stops)
        route = itertools.cycle([*range(count), *range(count - 2, 0, -1)])
        self._moves(itertools.islice(route, self.at + 1, self.at + 1 + events))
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


def write_peer(server, kind):
    """A long page is slower to paint, so the scene takes the place of chapter 7's code."""
    notebook = chapters.read(*chapters.scripts(prefixes=["07"]))
    first, second, *others = (cell for cell in notebook.cells if cell.cell_type == "code")
    first.source, second.source = peers.PROBLEM, peers.SCENES[kind]
    notebook.cells = [cell for cell in notebook.cells if cell not in others]
    notebook.metadata = {"kernelspec": chapters.KERNEL}
    chapters.write(notebook, server.folder / f"{kind}.ipynb")
    return notebook.cells.index(second)


@contextlib.contextmanager
def running(server, browser, name, port=None):
    with server.open(browser, name, port) as notebook:
        time.sleep(5)  # JupyterLab is still laying out the cells, which slows every paint
        notebook.command("notebook:run-all-cells")
        yield notebook


def time_peer(notebook, cell, kind, delay):
    output = notebook.show(cell).locator(".jp-Cell-outputArea")
    output.locator("img, canvas, .bqplot").first.wait_for()
    output.scroll_into_view_if_needed()
    time.sleep(2)
    output.evaluate(STOPWATCH, kind)
    with finest_slider(output, 0.5 + 3 * delay) as hand:
        latency = median(hand.latency(index) for index in hand.nearby(20))
        return {"move": latency, "rate": hand.rate(200)}


def time_buttons(figure, quiet):
    times = []
    for button in figure.element.locator(".widget-toggle-button").all()[::-1] * 3:
        button.hover()
        time.sleep(quiet)
        figure.page.mouse.down()
        time.sleep(0.1)
        figure.page.evaluate("onpointerup = onpointerdown, stopwatch.moves = []")
        figure.page.mouse.up()
        time.sleep(quiet)
        times.append(figure.page.evaluate("stopwatch.paints.at(-1) - stopwatch.moves[0]"))
    return {"first": times[0], "cached": median(times[1:])} if times else {}


def time_figure(figure, delay):
    found, quiet = {}, 0.09 + 1.5 * delay
    figure.picture.evaluate("(picture) => picture.scrollIntoView({ block: 'center' })")
    figure.element.evaluate(STOPWATCH, "live")
    if figure.sliders.count():
        hand, firsts, jumps = finest_slider(figure.element, quiet), [], []
        for _ in range(0 if delay else 5):
            with hand:
                firsts.append(hand.latency(*hand.nearby(1)))
            figure.reset()  # which empties the cache
            jumps.append(hand.jump())
            figure.reset()
        if not delay:
            found |= {"first": median(firsts), "jump": median(jumps)}
        with hand:
            found["slider rate"] = hand.rate()
            figure.page.mouse.move(*hand.stops[hand.at])
            time.sleep(0.6)  # by now the neighbours are cached
            found["cached"] = median(hand.latency(index, 0.06) for index in hand.nearby(15))
        figure.reset()
    else:
        found |= time_buttons(figure, quiet)
    if figure.handles.count():
        hand = first_point(figure, quiet)
        with hand:
            found["drag"] = median(hand.latency(index) for index in range(8, 96, 8))
            found["drag rate"] = hand.rate()
    return found


def report(name, found, rivals):
    interact, bqplot = rivals["interact"], rivals["bqplot"]

    def cell(key, *against):
        if key not in found:
            return "–"
        ratios = [
            found[key] / r["rate"] if "rate" in key else r["move"] / found[key] for r in against
        ]
        return (
            f"{found[key]:.{0 if 'rate' in key else 1}f} ({', '.join(f'{r:.1f}×' for r in ratios)})"
        )

    cells = [cell("cached", bqplot, interact), *(cell(k, interact) for k in UNCACHED)]
    cells += [cell("slider rate", bqplot), cell("drag rate", bqplot)]
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def time_cell_beside_prefetching(notebook):
    (figure,) = notebook.figures()
    notebook.run("sum(k * k for k in range(2_000_000))")
    times = {False: [], True: []}
    for touched in [False, True] * 7:
        figure.centre().reset()
        time.sleep(0.3)
        if touched:
            figure.slide(0, 0.4)
        notebook.select(len(notebook.outputs()) - 1)
        began = time.perf_counter()
        notebook.command("notebook:run-cell")
        times[touched].append(1000 * (time.perf_counter() - began))
    idle, busy = map(median, times.values())
    print(
        f"\nA cell takes {idle:.0f} ms alone and {busy:.0f} ms right after a slider's first move."
    )


def main():
    with lab.chromium() as browser, lab.jupyterlab() as server:
        (cell,) = {write_peer(server, kind) for kind in peers.SCENES}
        for link, delay in LINKS.items():
            port = slow_link.start(server.port, delay) if delay else None
            print(f"\n### {link}\n\n| peer | a move, ms | updates a second |\n|---|---|---|")
            rivals = {}
            for kind in ("interact", "ipympl", "bqplot"):
                with running(server, browser, kind, port) as notebook:
                    rivals[kind] = found = time_peer(notebook, cell, kind, delay)
                print(f"| {kind} | {found['move']:.1f} | {found['rate']:.1f} |", flush=True)
            print(
                "\n| figure | cached, ms (bqplot, interact) | first move, ms (interact) "
                "| jump, ms (interact) | dragged point, ms (interact) | slider, updates/s (bqplot) "
                "| point, updates/s (bqplot) |\n|---|---|---|---|---|---|---|"
            )
            for stem in ["live", *(s.stem for s in chapters.scripts(prefixes=sys.argv[1:]))]:
                with running(server, browser, stem, port) as notebook:
                    for number, figure in enumerate(notebook.figures(), start=1):
                        name = (
                            "the peers' scene" if stem == "live" else f"{stem[:2]}, figure {number}"
                        )
                        report(name, time_figure(figure, delay), rivals)
        with running(server, browser, "live") as notebook:
            time_cell_beside_prefetching(notebook)


if __name__ == "__main__":
    main()
