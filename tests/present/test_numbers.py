import json
import math
from fractions import Fraction
from pathlib import Path

import pytest

from bayesdocs.present.numbers import format_number

CASES = json.loads((Path(__file__).parents[1] / "web/numbers.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(("value", "style", "places", "expected"), CASES)
def test_the_table_shared_with_the_browser(value, style, places, expected):
    assert format_number(value, style, places) == expected


def test_fractions_and_whole_numbers_stay_exact():
    assert format_number(Fraction(-8, 9)) == "−8/9"
    assert format_number(Fraction(8, 9), "percent") == "89%"
    assert format_number(2**41) == "2,199,023,255,552"


def test_nan_is_refused():
    with pytest.raises(ValueError, match="NaN"):
        format_number(math.nan)
