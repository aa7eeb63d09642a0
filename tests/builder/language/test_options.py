from datetime import date, datetime

import numpy as np
import pytest

from unroll import Choice, Select
from unroll.live.language import speaking
from unroll.source.language.cldr import conventions


@pytest.mark.parametrize("kind", [Choice, Select])
@pytest.mark.parametrize(
    ("tag", "labels"),
    [
        ("de", ["1. März 2024", "2. März 2024", "3. März 2024", "1,5", "2024-03-04"]),
        ("en", ["2024-03-01", "2024-03-02", "2024-03-03", "1.5", "2024-03-04"]),
    ],
)
def test_a_date_is_labelled_in_the_language_and_sent_as_it_always_is(kind, tag, labels):
    days = [date(2024, 3, 1), np.datetime64("2024-03-02"), datetime(2024, 3, 3)]
    with speaking(conventions(tag)):
        options = kind([*days, np.datetime64("NaT", "D"), 1.5, "2024-03-04"], label="Day").options
    assert list(options) == ["2024-03-01", "2024-03-02", "2024-03-03", 1.5, "2024-03-04"]
    assert list(options.values()) == labels
