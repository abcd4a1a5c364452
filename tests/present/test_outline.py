import pytest

from bayesdocs import Above, Normal, area
from bayesdocs.present.text import settle


@pytest.mark.parametrize("region", [(7.25, 7.25), Above(50)])
def test_a_region_with_no_drawn_width_has_a_tiny_step_but_not_zero(region):
    traces = settle(area(Normal(mean=7, sd=0.5), region).spec)["data"]
    (shaded,) = (trace for trace in traces if "fill" in trace)
    assert 0 < shaded["dx"] < 1e-12
