import json
from pathlib import Path

from plotly.offline import get_plotlyjs_version


def test_the_bundled_plotly_js_is_the_one_that_plotly_py_writes_for():
    bundled = Path(__file__).parents[1] / "node_modules/plotly.js/package.json"
    assert json.loads(bundled.read_text("utf-8"))["version"] == get_plotlyjs_version()
