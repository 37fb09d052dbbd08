"""Times the web edition's sliders beside bqplot's in JupyterLab, both served by this computer.

The first run has to draw the chapters' frames. Later runs find them in build/site-cache.
"""

import argparse
import contextlib
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks import hand, peers
from benchmarks.figures import EVENTS, FIRST, JUMPS, MID_DRAG, MOMENT, PLAIN, RATE, Peer, Results
from tests.browser import lab, web
from tests.browser.figure import Figure
from tools import chapters
from tools.site import addresses
from tools.site.build import build


def meet(figure):
    """A figure that has been in view for a moment, and has not been touched."""
    figure.element.evaluate("(element) => element.scrollIntoView({ block: 'center' })")
    figure.element.evaluate(hand.STOPWATCH, "live")
    knob = hand.on_finest_slider(figure)
    time.sleep(MOMENT)
    yield FIRST, PLAIN, knob.tap()
    yield MID_DRAG, PLAIN, median(knob.jumps(JUMPS))
    yield RATE, PLAIN, knob.rate(EVENTS)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chapters", nargs="*", default=["07"], help="such as 03 07")
    scripts = chapters.scripts(prefixes=parser.parse_args().chapters)
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        with contextlib.redirect_stdout(sys.stderr):
            build(folder, scripts, ["en"], pieces=None)
        top = stack.enter_context(web.served(folder))
        browser, server = stack.enter_context(lab.chromium()), stack.enter_context(lab.jupyterlab())
        server.write("bqplot", peers.PROBLEM, peers.SCENES["bqplot"])
        peer = Peer(stack.enter_context(server.open(browser, "bqplot")), "bqplot")
        results = Results({("bqplot", PLAIN.link): peer})
        page = browser.new_page(viewport=peer.hand.page.viewport_size)
        for name in ["index", *map(addresses.page, scripts)]:
            peer.time(PLAIN.throttle)
            web.visit(page, f"{top}{name}.html")
            hand.wait_until_idle(page)
            for number, element in enumerate(page.locator(".lsq-figure:has(input)").all(), 1):
                results.add(f"{name}, figure {number}", meet(Figure(element)))
        peer.time(PLAIN.throttle)
        results.summarise()


if __name__ == "__main__":
    main()
