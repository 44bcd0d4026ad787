import pytest

from locopt.readers.hints import resembles


@pytest.mark.parametrize(
    "header", ["Annual Sales ($)", "Customers", "Students 2020", "订单数", "销售额（万元）"]
)
def test_a_count_of_business_may_be_a_weight(header):
    assert resembles(header, "weight")


@pytest.mark.parametrize(
    "header", ["Sales region", "Customer since", "Order no", "Customer number", "门店编号"]
)
def test_a_label_is_no_weight(header):
    assert not resembles(header, "weight")


def test_a_stops_limit_on_vehicles():
    assert resembles("Max vehicle size", "needs")
    assert not resembles("Max vehicle capacity", "needs")
