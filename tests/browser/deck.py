"""Drives the slides in JupyterLab."""

SHOWING = ".lsq-current > .jp-Cell:not(.lsq-unrevealed)"
# A live figure has a readout and two rows of controls under its picture, and its still has none.
UNDER_A_LIVE_PICTURE = 132  # px


class Deck:
    def __init__(self, page):
        self.page = page
        self.element = page.locator(".lsq-deck")
        self.slide = page.locator(".lsq-current")
        self.cells = page.locator(SHOWING)
        self.slide.wait_for()

    def place(self):
        """The number of the slide, and how many of its cells are showing."""
        # The page's own queries, here and below, are far quicker than a locator's.
        number, count = self.page.evaluate(
            f"""[parseInt(document.querySelector(".lsq-place").textContent),
                document.querySelectorAll("{SHOWING}").length]"""
        )
        return number, count

    def press(self, key):
        self.page.keyboard.press(key)
        return self.place()

    def steps(self):
        """Yields each place in turn, typeset, from here to the end."""
        while True:
            self.typeset()
            yield (here := self.place())
            self.page.evaluate("document.querySelector('.lsq-current').scrollTop = 1e6")
            if self.press("PageDown") == here:
                return

    def typeset(self):
        self.page.wait_for_function(
            """(cells) => [...document.querySelectorAll(cells)].every((cell) =>
                (cell.matches(".jp-CodeCell, .jp-RawCell") || cell.matches(".jp-mod-rendered"))
                && [...cell.querySelectorAll(".jp-RenderedMarkdown")].every((text) => {
                    const prose = text.cloneNode(true);
                    prose.querySelectorAll("code, mjx-container").forEach((node) => node.remove());
                    return text.firstChild && !/\\$.+\\$/s.test(prose.textContent);
                })
                && [...cell.querySelectorAll("img")].every((image) => image.complete))
                && document.fonts.status === "loaded"
            """,
            arg=SHOWING,
        )

    def overflow(self):
        """By how many pixels the slide is too tall and too wide, with every fold open."""
        return self.page.evaluate(
            """async (allowance) => {
                const slide = document.querySelector(".lsq-current");
                slide.querySelectorAll("details").forEach((details) => (details.open = true));
                for (const cell of slide.querySelectorAll(".lsq-figure-cell")) {
                    const still = cell.querySelector(".jp-RenderedImage");
                    if (!still || cell.querySelector(".lsq-figure")) continue;
                    const height = still.getBoundingClientRect().height + allowance;
                    const area = cell.querySelector(".jp-OutputArea");
                    Object.assign(area.style, { height: `${height}px`, overflow: "hidden" });
                }
                slide.getBoundingClientRect(); // lays the folds out, which may ask for a font
                await document.fonts.ready;
                const boxes = slide.querySelectorAll(`.jp-RenderedHTMLCommon, .cm-scroller,
                    .jp-OutputArea-output, pre, mjx-container[display]`);
                const hidden = [...boxes].map((box) => box.scrollWidth - box.clientWidth - 2);
                return [slide.scrollHeight - slide.clientHeight, Math.max(0, ...hidden)];
            }""",
            UNDER_A_LIVE_PICTURE,
        )
