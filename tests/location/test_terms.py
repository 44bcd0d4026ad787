from location_plans import tables

from locopt.location import terms


def test_each_term_by_hand():
    total = 2 * 2 + 1 * 4 + 3 * 8 + 10 * 100
    assert terms.evaluate(terms.TERMS, tables(radius=5)) == {
        "total": total,
        "worst": 8,
        "coverage": 2 + 1,
        "fewest": 2,
        "opening": 7 + 5,
        "cost": total + 7 + 5,
    }
