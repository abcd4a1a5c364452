"""Figures. Each builder takes plain values or a slider's, and returns a `Plot`."""

from .areas import area
from .bar_charts import bars
from .beliefs import curves, histogram, likelihood_curve
from .plot import Plot
from .series import dots, intervals, lines, people

__all__ = [
    "Plot",
    "area",
    "bars",
    "curves",
    "dots",
    "histogram",
    "intervals",
    "likelihood_curve",
    "lines",
    "people",
]
