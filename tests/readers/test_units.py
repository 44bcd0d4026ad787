import pytest

from locopt.readers import units


@pytest.mark.parametrize(
    ("header", "unit"),
    [
        ("length (km)", "km"),
        ("length_m", "m"),
        ("Distance in miles", "mi"),
        ("距离/千米", "km"),
        ("距离（单位：百米）", "hm"),
        ("里程公里", "km"),
        ("service_hrs", "h"),
        ("服务时间（分）", "min"),
        ("时间/分", "min"),
        ("durationSeconds", "s"),
        ("speed (mph)", "mi/h"),
        ("speed_km_per_h", "km/h"),
        ("speed_km_h", "km/h"),
        ("speed_m_s", "m/s"),
        ("speed, m/s", "m/s"),
        ("速度/(km·h⁻¹)", "km/h"),
        ("航速（节）", "nmi/h"),
        ("限速（公里每小时）", "km/h"),
        ("km", "km"),
        ("from", ""),
        ("items", ""),
        ("得分", ""),
        ("h", ""),
        ("cost per km", ""),
        ("运费（元/公里）", ""),
        ("元/公里", ""),
        ("距离万公里", ""),
    ],
)
def test_the_unit_in_a_header(header, unit):
    assert units.in_header(header) == unit


@pytest.mark.parametrize(
    ("source", "target", "factor"),
    [("mph", "km/h", 1.609344), ("knots", "m/s", 1852 / 3600), ("秒", "h", 1 / 3600), ("英尺", "m", 0.3048)],
)
def test_conversion(source, target, factor):
    assert units.factor(source, target) == pytest.approx(factor)


def test_unlike_dimensions_do_not_convert():
    with pytest.raises(ValueError, match="km cannot be converted to min"):
        units.factor("km", "min")
