import pytest

from locopt.readers.clocks import HOUR, read_window


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("1pm-3", [13, 15]),
        ("1 p.m. - 3:30", [13, 15.5]),
        ("2-4 p.m.", [14, 16]),
        ("11-1pm", [11, 13]),
        ("晚8:00-10:00", [20, 22]),
        ("傍晚5:00-7:00", [17, 19]),
        ("晚上10点-晚上1点", [22, 25]),
        ("6pm-06:00", [18, 6]),
        ("1pm-3am", [13, 3]),
        ("1pm-15:00", [13, 15]),
    ],
)
def test_a_word_for_the_afternoon_serves_both_ends_where_it_can(text, hours):
    assert [end.value / HOUR for end in read_window(text)] == hours
