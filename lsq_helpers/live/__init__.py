"""Makes a matplotlib figure live: draw what is fixed, then `show` it with an `update` function.

Importing this package applies the course's matplotlib style.
"""

from .controls import Choice, Handle, Slider, steps
from .style import subplots
from .widget import show

__all__ = ["Choice", "Handle", "Slider", "show", "steps", "subplots"]
