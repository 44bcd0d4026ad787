from pathlib import Path

import numpy as np
import pytest
from helpers import write
from pasting import advised

from locopt import InputError
from locopt.readers.distance import Distance


def there_and_back(text, **keys):
    edges = {"file": write(Path("e.csv"), text)} | keys
    metric, _, places = Distance(kind="roads", edges=edges).measure(None, "stops")
    found = metric.matrix(places, places)
    return found[0, 1], found[1, 0]


def with_shortcut(header, shortcut, others):
    """From a to b it is 1 by the shortcut, and 5 without."""
    return f"from,to,length,{header}\na,b,1,{shortcut}\na,c,2,{others}\nc,b,3,{others}\n"


@pytest.mark.parametrize(
    ("header", "shortcut", "others", "expected"),
    [
        ("oneway", "yes", "no", (1, 5)),
        ("One-Way", "TRUE", "", (1, 5)),
        ("isOneWay", "-1", "0", (5, 1)),
        ("two_way", "0", "1", (1, 5)),
        ("bidirectional", "no", "yes", (1, 5)),
        ("是否双向", "否", "是", (1, 5)),
        ("通行方向", "单向", "双向", (1, 5)),
        ("direction", "one-way", "two-way", (1, 5)),
        ("oneway", "T", "B", (5, 1)),
        ("oneway", "F", "B", (1, 5)),
        ("closed", "yes", "", (5, 5)),
        ("is_blocked", "1", "0", (5, 5)),
        ("passable", "no", "yes", (5, 5)),
        ("是否封闭", "是", "否", (5, 5)),
        ("是否可通行", "0", "1", (5, 5)),
        ("status", "Closed", "Open", (5, 5)),
        ("道路状态", "中断", "正常", (5, 5)),
        ("type", "one-way", "two-way", (1, 5)),
        ("情况", "封闭", "", (5, 5)),
        ("备注", "封闭", "", (5, 5)),
        ("access", "destination", "", (1, 1)),
        ("通行费(元)", "10", "0", (1, 1)),
        ("state", "TX", "OK", (1, 1)),
        ("surface", "gravel", "asphalt", (1, 1)),
        ("highway", "primary", "service", (1, 1)),
    ],
)
def test_directions_and_closures_are_used(header, shortcut, others, expected):
    assert there_and_back(with_shortcut(header, shortcut, others)) == expected


@pytest.mark.parametrize(
    ("header", "shortcut", "others"),
    [
        ("限高(m)", "2.2", "4.5"),
        ("vehicle", "0", "1"),
        ("highway", "footway", "primary"),
        ("status", "0", "1"),
        ("comment", "closed on Mondays", "new"),
    ],
)
def test_other_limits_are_asked_about_and_the_advice_works(header, shortcut, others):
    text = with_shortcut(header, shortcut, others)
    with pytest.raises(InputError) as refusal:
        there_and_back(text)
    assert there_and_back(text, **advised(refusal, "ignore")) == (1, 1)
    assert advised(refusal, "where") == {"where": {header: [shortcut, others]}}
    assert there_and_back(text, where={header: others}) == (5, 5)


def test_a_column_of_compass_directions_can_be_ignored():
    text = with_shortcut("direction", "north", "east")
    with pytest.raises(InputError, match=r"row 2.*'north' should be yes") as refusal:
        there_and_back(text)
    assert there_and_back(text, **advised(refusal, "ignore")) == (1, 1)


def test_a_named_column_of_closures_and_none():
    assert there_and_back(with_shortcut("works", "x", ""), closed="works") == (5, 5)
    assert there_and_back(with_shortcut("closed", "yes", ""), closed=False) == (1, 1)
    assert there_and_back("from,to,length,closed\na,b,,yes\n") == (np.inf, np.inf)


@pytest.mark.parametrize(
    ("rows", "message", "as_arcs", "as_edges"),
    [
        ("a,b,5\nb,a,20\n", "rows 2 and 3: a to b differs", (5, 20), (5, 5)),
        ("a,b,1\na,c,2\nc,a,2\nb,c,3\nc,b,3\n", "row 2: most pairs .* not a to b", (1, 5), (1, 1)),
    ],
)
def test_a_list_of_arcs_is_asked_about(rows, message, as_arcs, as_edges):
    text = "from,to,length\n" + rows
    with pytest.raises(InputError, match=message) as refusal:
        there_and_back(text)
    assert there_and_back(text, **advised(refusal, "oneway", 0)) == as_arcs
    assert there_and_back(text, **advised(refusal, "oneway", 1)) == as_edges


def test_parallel_roads_listed_both_ways_need_no_question():
    assert there_and_back("from,to,length\na,b,5\na,b,7\nb,a,7\nb,a,5\n") == (5, 5)


def test_a_row_that_begins_1_2_is_no_repeated_header():
    assert (
        len(Distance(kind="roads", edges=write(Path("f.csv"), "2,3,7\n1,2,9\n")).measure(None, "stops")[2])
        == 3
    )


def test_advice_that_lists_only_some_values_says_so():
    rows = "".join(f"{node},{node + 1},1,{node + 2}\n" for node in range(20))
    with pytest.raises(InputError, match=r'"13", \.\.\.\]'):
        there_and_back("from,to,length,max height\n" + rows)
