from sites_cases import STREET

import locopt


def test_uncovered_places_have_no_row_and_within_includes_equal():
    result = locopt.solve(locopt.Sites(demand=STREET, objective="coverage", radius=1, count=2))
    assert (result.objective, result.solution.open) == (8, ["b", "d"])
    assert [row[0] for row in result.solution.served] == list("abcde")
    assert result.solution.layers()["uncovered"].id.tolist() == ["f"]
