"""Works a live figure in a page, as a reader would."""

import json


class Figure:
    def __init__(self, element):
        self.element, self.page = element, element.page
        self.picture = element.locator(".lsq-picture")
        self.sliders = element.locator(".widget-slider")
        self.handles = element.locator(".lsq-handle")

    def centre(self):
        self.picture.wait_for()
        self.element.evaluate("(element) => element.scrollIntoView({ block: 'center' })")
        self.picture.hover(position={"x": 2, "y": 2})  # waits for the page to stop moving
        return self

    def settled(self):
        """Wait for the picture to match the controls, and return [indices, dragged]."""
        self.element.locator(".lsq-picture:not([data-key=''])").wait_for()
        return json.loads(self.picture.get_attribute("data-key"))

    def readout(self):
        self.settled()
        return self.element.locator(".lsq-readout").inner_text()

    def slide(self, number, fraction):
        """Drag a slider's knob to a fraction of its track."""
        slider = self.sliders.nth(number)
        track = slider.locator(".noUi-base").bounding_box()
        self.pull(
            slider.locator(".noUi-handle"), track["x"] + fraction * track["width"], track["y"]
        )

    def drag(self, number, across, down):
        """Drag a point to fractions of the picture's width and height."""
        box = self.picture.bounding_box()
        x, y = box["x"] + across * box["width"], box["y"] + down * box["height"]
        self.pull(self.handles.nth(number), x, y)

    def pull(self, element, x, y):
        element.hover()
        self.page.mouse.down()
        self.page.mouse.move(x, y, steps=4)
        self.page.mouse.up()

    def reset(self):
        self.element.get_by_role("button", name="Reset").click()
