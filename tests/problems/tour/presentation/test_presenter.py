import pytest
from helpers import scattered

import locopt


def solve(solver="pso", budget=None, **keys):
    return locopt.solve(locopt.Tour(**keys), solver, budget, seed=1)


@pytest.mark.parametrize(
    ("guess", "words"),
    [
        (["p0", "p1", "p1", "p3"], "guess: 'p1' is listed twice"),
        (["p0", "p1", "p2", "p3", "p0"], "guess: 'p0' is listed twice"),
        (["p0", "p1", "p3"], "guess: .* leaves out p2"),
        (["p0", "p1", "p2", "p9"], "guess: 'p9' is not an id"),
        ({"route": ["p0", "p1", "p2", "p3"]}, "guess: .*`order`"),
    ],
)
def test_a_malformed_guess_is_refused(guess, words):
    with pytest.raises(locopt.InputError, match=words):
        solve({"guess": [guess]}, stops=scattered(4))


@pytest.mark.parametrize(
    ("keys", "walk"),
    [({}, [3, 2, 0, 1]), ({"start": "p0", "closed": False}, [3, 2, 0, 1]), ({"start": "p0"}, [0, 1, 3, 2])],
)
def test_a_guess_keeps_its_legs_and_its_direction(keys, walk):
    presenter = locopt.Tour(stops=scattered(4), **keys).model.presenter
    assert presenter.parse({"order": ["p3", "p2", "p0", "p1"]}, "guess").stops.tolist() == walk
