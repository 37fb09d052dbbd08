"""Times every live figure and the peers in JupyterLab, from the mouse event to the paint.

Arguments pick chapters: `03 07`.
"""

import contextlib
import sys
import time
from statistics import median

from benchmarks import peers, slow_link
from benchmarks.hand import STOPWATCH, finest_slider, first_point, timed
from tests.browser import lab
from tools import chapters

UNCACHED = ("pull", "click", "tap", "drag")
REST = 0.15  # seconds between moves, after which the page is idle again
LINKS = {"local": 0, "100 ms round trip": 0.1}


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


class Peer:
    """Stays open, to be timed again beside each chapter: a machine's speed drifts."""

    def __init__(self, notebook, cell, kind, delay):
        output = notebook.show(cell).locator(".jp-Cell-outputArea")
        output.locator("img, canvas, .bqplot").first.wait_for()
        output.scroll_into_view_if_needed()
        time.sleep(2)
        output.evaluate(STOPWATCH, kind)
        self.hand, self.rounds = finest_slider(output, REST + 0.1 + 2 * delay), []
        with self.hand as hand:
            self.rate = hand.rate(200)
        self.time()

    def time(self):
        with self.hand as hand:
            self.rounds.append([hand.latency(index) for index in hand.nearby(15)])

    def move(self, last=0):
        """The median over the last few rounds, or over all."""
        return median(latency for one in self.rounds[-last:] for latency in one)


def time_buttons(figure, quiet):
    times = []
    for button in figure.element.locator(".widget-toggle-button").all()[::-1] * 3:
        button.hover()
        time.sleep(quiet)
        figure.page.mouse.down()
        time.sleep(REST)
        figure.page.evaluate("void (onpointerup = onpointerdown)")
        times.append(timed(figure.page, figure.page.mouse.up, quiet))
    return {"click": times[0], "cached": median(times[1:])} if times else {}


def time_first_moves(figure, hand):
    def pull():
        with hand:
            return hand.latency(*hand.nearby(1))

    def afresh(move):
        # A reader's first press also makes JupyterLab select the cell.
        figure.page.evaluate(f"{lab.PANEL}.content.activeCellIndex = 0")
        time.sleep(REST)
        latency = move()
        figure.reset()  # which empties the cache
        return latency

    return {
        "pull": median(afresh(pull) for _ in range(5)),
        "click": median(afresh(lambda: hand.jump(pointing=True)) for _ in range(3)),
        "tap": median(afresh(lambda: hand.jump(pointing=False)) for _ in range(7)),
    }


def time_figure(figure, delay):
    found, quiet = {}, REST + 1.5 * delay
    figure.picture.evaluate("(picture) => picture.scrollIntoView({ block: 'center' })")
    figure.element.evaluate(STOPWATCH, "live")
    if figure.sliders.count():
        hand = finest_slider(figure.element, quiet)
        if not delay:
            found |= time_first_moves(figure, hand)
        with hand:
            found["slider rate"] = hand.rate()
            figure.page.mouse.move(*hand.stops[hand.at])
            time.sleep(0.6)  # by now the neighbours are cached
            found["cached"] = median(hand.latency(index, REST) for index in hand.nearby(15))
        figure.reset()
    else:
        found |= time_buttons(figure, quiet)
    if figure.handles.count():
        hand = first_point(figure, quiet)
        with hand:
            found["drag"] = median(hand.latency(index) for index in range(3, 100, 3))
            found["drag rate"] = hand.rate()
    return found


def report(name, found, rivals):
    interact, bqplot = rivals["interact"], rivals["bqplot"]

    def cell(key, *against):
        if key not in found:
            return "–"
        ratios = [
            found[key] / r.rate if "rate" in key else r.move(last=2) / found[key] for r in against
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
    times = {None: [], 0: [], 0.3: []}  # by the seconds since a slider was let go
    for pause in [*times] * 7:
        figure.centre().reset()
        time.sleep(0.3)
        if pause is not None:
            figure.slide(0, 0.4)
            time.sleep(pause)
        notebook.select(len(notebook.outputs()) - 1)
        began = time.perf_counter()
        notebook.command("notebook:run-cell")
        times[pause].append(1000 * (time.perf_counter() - began))
    alone, at_once, later = map(median, times.values())
    print(
        f"\nA cell takes {alone:.0f} ms alone, {at_once:.0f} ms right after a slider's first move "
        f"and {later:.0f} ms when run 0.3 s later."
    )


def time_course(server, browser, cell, delay):
    port = slow_link.start(server.port, delay) if delay else None
    with running(server, browser, "ipympl", port) as notebook:
        ipympl = Peer(notebook, cell, "ipympl", delay)
    with contextlib.ExitStack() as stack:
        rivals = {
            kind: Peer(stack.enter_context(running(server, browser, kind, port)), cell, kind, delay)
            for kind in ("interact", "bqplot")
        }
        print(
            "| figure | cached, ms (bqplot, interact) | first pull, ms (interact) | first click "
            f"| first tap | dragged point | slider, updates/s (bqplot) | point |\n{'|---' * 8}|"
        )
        for stem in ["live", *(s.stem for s in chapters.scripts(prefixes=sys.argv[1:]))]:
            with running(server, browser, stem, port) as notebook:
                results = [time_figure(figure, delay) for figure in notebook.figures()]
            for rival in rivals.values():
                rival.time()
            for number, found in enumerate(results, start=1):
                name = "the peers' scene" if stem == "live" else f"{stem[:2]}, figure {number}"
                report(name, found, rivals)
    print("\n| peer | a move, ms | updates a second |\n|---|---|---|")
    for kind, peer in (rivals | {"ipympl": ipympl}).items():
        print(f"| {kind} | {peer.move():.1f} | {peer.rate:.1f} |", flush=True)


def main():
    with lab.chromium() as browser, lab.jupyterlab() as server:
        (cell,) = {write_peer(server, kind) for kind in peers.SCENES}
        for link, delay in LINKS.items():
            print(f"\n### {link}\n")
            time_course(server, browser, cell, delay)
        with running(server, browser, "live") as notebook:
            time_cell_beside_prefetching(notebook)


if __name__ == "__main__":
    main()
