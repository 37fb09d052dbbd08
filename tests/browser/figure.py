"""Works a live figure in a page, as a reader would."""

import json

KNOB = 20  # px


class Figure:
    def __init__(self, element):
        self.element, self.page = element, element.page
        self.picture = element.locator(".lsq-picture")
        self.sliders = element.get_by_role("slider")
        self.tracks = element.locator(".lsq-track")
        self.handles = element.locator(".lsq-handle")
        self.notice = element.locator(".lsq-notice")

    def centre(self):
        self.picture.wait_for()
        for _ in range(2):  # JupyterLab may render the cells nearby, and scroll, after the first
            self.element.evaluate("(element) => element.scrollIntoView({ block: 'center' })")
            self.picture.hover(position={"x": 2, "y": 2})  # waits for the page to stop moving
        return self

    def settled(self):
        """Wait for the picture to match the controls, and return [indices, dragged]."""
        self.element.locator(".lsq-picture:not([data-key=''])").wait_for()
        return json.loads(self.picture.get_attribute("data-key"))

    def readout(self):
        self.settled()
        return self.element.locator(".lsq-readout").text_content()

    def on_track(self, number, fraction=None):
        """Where in the window a slider's knob is, or would be at a fraction of its track."""
        if fraction is None:
            fraction = self.sliders.nth(number).evaluate("({ value, max }) => value / max || 0")
        box = self.tracks.nth(number).bounding_box()
        x = box["x"] + KNOB / 2 + fraction * (box["width"] - KNOB)
        return x, box["y"] + box["height"] / 2

    def slide(self, number, fraction):
        """Drag a slider's knob to a fraction of its track."""
        self.tracks.nth(number).scroll_into_view_if_needed()
        self.page.mouse.move(*self.on_track(number))
        self._pull_to(*self.on_track(number, fraction))

    def drag(self, number, across, down):
        """Drag a point to fractions of the picture's width and height."""
        self.handles.nth(number).hover()
        box = self.picture.bounding_box()
        self._pull_to(box["x"] + across * box["width"], box["y"] + down * box["height"])

    def _pull_to(self, x, y):
        self.page.mouse.down()
        self.page.mouse.move(x, y, steps=4)
        self.page.mouse.up()
        for _ in range(2):  # frames, after which the control takes the focus
            self.page.evaluate("new Promise((go) => requestAnimationFrame(() => setTimeout(go)))")

    def reset(self):
        self.element.locator(".lsq-reset").click()
