import re
from importlib.resources import files

from plotly.offline import get_plotlyjs_version


def test_the_bundled_plotly_js_is_the_one_that_plotly_py_writes_for():
    bundle = files("bayesdocs.site.theme") / "assets/bayesdocs/plotly.js"
    banner = re.search(r"plotly\.js \(basic - minified\) v(\S+)", bundle.read_text("utf-8"))
    assert banner[1] == get_plotlyjs_version()
