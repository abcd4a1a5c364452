"""Subscripts in tables and plots. It stands outside `present` so that pages need no NumPy."""

import re


def subscripted(escaped: str) -> str:
    """Escaped text as HTML, with a subscript for a name such as H_A, which Unicode cannot write."""
    return re.sub(r"\b(\w)_(\w)\b", r"\1<sub>\2</sub>", escaped)
