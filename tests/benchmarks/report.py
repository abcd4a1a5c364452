"""Markdown tables, and their places in the docs."""

import os
import platform
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs/reference/speed.md"
OURS, STOCK = "bayesdocs", "Stock"


def table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (headers, ["---"] * len(headers), *rows))


def amount(value: float | None, unit: str) -> str:
    if value is None:
        return "–"
    number = f"{value:,.0f}" if value >= 100 else f"{value:.3g}" if unit else f"{value:.3f}"
    return f"{number}\N{NO-BREAK SPACE}{unit}".strip()


def verdict(target: str, is_met: bool) -> str:
    return f"{target}: {'met' if is_met else '**missed**'}"


def against(ours: float, theirs: float, times: float | None) -> list[str]:
    """How many times smaller our figure is, and whether that is enough."""
    ratio = f"{theirs / ours:.1f}×" if ours else "∞"
    return [ratio, verdict(f"{times:g}×", ours * times <= theirs) if times else ""]


def under(value: float, limit: float, unit: str) -> list[str]:
    return [amount(value, unit), verdict(amount(limit, unit), value <= limit)]


def machine() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text() if info.exists() else "")
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    return (
        f"Measured on {os.cpu_count()} cores ({model[1] if model else platform.machine()}), "
        f"{memory:.0f} GB, {platform.system()}, Python {platform.python_version()}."
    )


def record(part: str, text: str) -> None:
    """Put a part's tables between its markers."""
    start, end = f"<!-- {part} -->\n", f"<!-- /{part} -->\n"
    before, rest = PAGE.read_text(encoding="utf-8").split(start)
    after = rest.split(end)[1]
    PAGE.write_text(f"{before}{start}\n{text}\n\n{end}{after}", encoding="utf-8")
