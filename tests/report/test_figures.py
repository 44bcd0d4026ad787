import pytest
from matplotlib.figure import Figure

import locopt


def test_each_plot_takes_and_returns_axes(study):
    for source, name in ((study, None), (study, "bands"), (study.best, None), (study.best, "convergence")):
        ax = Figure().add_subplot()
        assert source.plot(ax, name, "zh") is ax
        assert ax.has_data()
        ax.figure.savefig("drawn.png")  # outside our style, where a missing glyph would fail the test
    with pytest.raises(locopt.InputError, match="Did you mean 'boxes'"):
        study.plot(name="box")
    assert "<table" in study._repr_html_()
    assert "<script>" not in study.best._repr_html_()
