"""Makes a matplotlib figure live: draw what is fixed, then `show` it with an `update` function.

To give an ordinary plot the same look, call `plt.style.use(live.STYLE)`.
"""

from .controls import Choice, Handle, Slider, steps
from .style import STYLE, subplots
from .widget import show

__all__ = ["STYLE", "Choice", "Handle", "Slider", "show", "steps", "subplots"]
