import numpy as np
import pytest

from locopt.core.text import brief, numbers_as_text, percent


def read(texts):
    return [float(text.replace(",", "").removesuffix("%")) for text in texts]


@pytest.mark.parametrize("seed", range(10))
def test_every_number_keeps_three_digits(seed):
    rng = np.random.default_rng(seed)
    values = [0.0, *(rng.normal(size=50) * 10.0 ** rng.integers(-30, 2 * seed, 50)).tolist()]
    for texts in (numbers_as_text(values), numbers_as_text(values, 5), map(brief, values)):
        assert read(texts) == pytest.approx(values, rel=0.005, abs=0)
    assert read(percent(value / 100) for value in values) == pytest.approx(values, rel=0.005, abs=0)


def test_a_column_of_like_numbers_lines_up():
    assert numbers_as_text([1234.5, 20, 0]) == ["1,234.5", "20.0", "0.0"]
