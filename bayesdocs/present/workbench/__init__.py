"""The workbench's four tools, traced like any figure, for web/workbench/ to evaluate."""

from typing import Any

from .estimates import estimate_tool
from .hypotheses import table_tool
from .models import ESTIMATES


def workbench_tools() -> dict[str, dict[str, Any]]:
    return {name: estimate_tool(kind) for name, kind in ESTIMATES.items()} | {"table": table_tool()}
