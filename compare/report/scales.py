"""The axis on which a measure is drawn."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.scale import LogTransform, SymmetricalLogTransform
from matplotlib.ticker import EngFormatter, LogLocator, MaxNLocator, NullLocator
from matplotlib.transforms import IdentityTransform

from .measures import Unit
from .statistics import Values

# Values whose ends are further apart than this factor get a logarithmic axis.
_WIDE = 20


class Scale:
    """Logarithmic for times and for a wide range, with a linear foot if that reaches zero."""

    def __init__(self, values: Values, unit: Unit, limit: float | None = None) -> None:
        known = [*values[np.isfinite(values)], *([limit / 10, limit] if limit else [])] or [1.0]
        self._unit, self.low, self.high = unit, float(min(known)), float(max(known))
        is_wide = self.low >= 0 and self.high > _WIDE * (self.low or 1) and unit != "%"
        self.is_logarithmic = self.low > 0 and (is_wide or unit == "s")
        self._options: dict[str, Any] = {"value": "linear"}
        self._transform: Any = IdentityTransform()
        if self.is_logarithmic:
            self._options, self._transform = {"value": "log"}, LogTransform(10)
            self.high = max(self.high, 4 * self.low)
        elif is_wide:
            self._options = {"value": "symlog", "linthresh": 1, "linscale": 0.5}
            self._transform = SymmetricalLogTransform(10, 1, 0.5)
        elif self.low == self.high:
            self.high += 1

    def share(self, values: Any) -> Values:
        """Where the values lie, from 0 at the lowest to 1 at the highest."""
        low, high = self._forward([self.low, self.high])
        return (self._forward(values) - low) / (high - low)

    def at(self, share: float) -> float:
        low, high = self._forward([self.low, self.high])
        return float(self._transform.inverted().transform(low + share * (high - low)))

    def apply(self, axes: Axes, which: str, end: float, most_ticks: int = 8) -> None:
        """Make this the `x` or the `y` axis, up to a share of `end`."""
        getattr(axes, f"set_{which}scale")(**self._options)
        axes.set(**{f"{which}lim": (self.at(-0.05), self.at(end))})
        axis = getattr(axes, f"{which}axis")
        if self.is_logarithmic:
            steps = (1,) if self.high > 25 * self.low else (1, 2, 5) if most_ticks > 4 else (1, 3)
            axis.set_major_locator(LogLocator(subs=steps, numticks=most_ticks))
        elif self._options["value"] == "linear":
            axis.set_major_locator(MaxNLocator(most_ticks))
        else:
            axis.get_major_locator().set_params(numticks=most_ticks)
        axis.set_major_formatter(lambda value, _: self._tick(value))
        axis.set_minor_locator(NullLocator())

    def _tick(self, value: float) -> str:
        if self._unit == "s":
            return f"{value:,g} s" if value >= 1 else EngFormatter("s")(value)
        return EngFormatter(sep="")(value) if abs(value) >= 1e4 else f"{value:,.6g}"

    def _forward(self, values: Any) -> Values:
        given = np.asarray(values, float)
        return self._transform.transform(given.ravel()).reshape(given.shape)
