import pytest

from locopt.readers.headers import NOT_FIT, fit, is_known
from locopt.readers.hints import resembles
from locopt.readers.phrases import unit_of

FITTING = {
    "id": "ID|Customer ID|CUST NO.|customer_id|CustomerID|Store #|Site code|编号|客户编号|节点ID|"
    "序号|任务号码|全市路口节点标号|需求点编号|id_customer|No.|#",
    "name": "Name|Store name|Customer|City|名称|客户名称|需求点|配送中心|村名|name_en",
    "lon": "Lng|LONGITUDE|long|lon_wgs84|Delivery longitude|经度（°）|传感器经度|任务gps经度|经度X|"
    "东经(°E)|gps_lon",
    "lat": "lat|Latitude (deg)|任务gps 纬度|lat_dd|纬度/°N|customerLat",
    "x": "X|XCOORD.|x_coord|POINT_X|x (km)|x/km|Easting|横坐标|路口的横坐标X|X坐标|坐标X|横坐标Y|"
    "x-coordinate|x_utm",
    "y": "y|YCOORD|Northing (m)|纵坐标X|Y轴坐标|y1",
    "point": "Coordinates|lat, lon|LatLng|经纬度|会员位置(GPS)|坐标(x,y)|WKT|Location",
    "weight": "Population (2020 census)|District population|区域人口|需求量qi|"
    "Population|pop2020|POP_EST|Total population|Demand (t)|weight|人口（万人）|常住人口|"
    "人口数量|需求量|日均需求量(吨/天)|需求量/t|权重|Number of residents|户数|需求量 q_i|居民数|"
    "需求点需求量",
    "delivery": "Demand|load|demand_kg|Weight (kg)|Gross weight|Order qty|Quantity|Delivery (kg)|"
    "需求量|配送量|货物重量（吨）|送货量|重量kg|总重量|Demand (pallets)|货物需求量",
    "pickup": "Pickup|Return weight (kg)|kg_back|取货量|回收量|退货数量|Pick-up demand|Weight (return)",
    "capacity": "Capacity|Max capacity (t)|Storage capacity|容量|最大容量|仓库容量（吨）|处理能力|"
    "库容|capacity_max",
    "cost": "建设费用|建设费|"
    "Cost|Fixed cost ($)|Opening cost|setup_cost|建设成本（万元）|固定投资|固定费用/元|"
    "运营成本(万元/年)",
    "service": "Service|SERVICE TIME|servicetime|service_min|Unloading time|Dwell (min)|Duration|ST|"
    "服务时间|服务时长（分钟）|卸货时间/h|装卸时间|service time (hrs)|Service hours|Stop duration|"
    "平均服务时间",
    "earliest": "Earliest|READY TIME|readytime|TW_early|tw_start|Window start|Start of window|Opens|"
    "Opening time|Time from|ET|最早到达时间|最早服务时间|最早开始服务时间|左时间窗|时间窗下限|"
    "开始服务时间下界|开始时间|时间窗（开始）|Deliver after|Earliest arrival (h)|Open from|"
    "服务开始时间|tw_lb",
    "latest": "Latest|DUE DATE|Deadline|TW_late|twEnd|Closes|Closing time|Deliver by|Time to|LT|"
    "最晚服务时间|最迟送达时间|最晚开始服务时间|右时间窗|时间窗上限|开始服务时间上界|截止时间|"
    "Latest start|Open until|Due by|Delivery deadline|配送时限|Time window upper bound",
    "window": "Window|Time window|Delivery slot|Opening hours|时间窗|期望时间窗|营业时间|收货时间|配送时段",
    "from": "from|Source|from_node|start|u|node1|起点|路线起点(节点）标号|起始节点",
    "to": "To|target|end_node|v|节点2|路线终点（节点）标号",
    "length": "Length (m)|distance_km|km|minutes|Travel time|距离（公里）|道路长度|weight|cost",
    "radius": "radius|r|Radius (m)|半径|威胁半径",
    "height": "height|高度(m)|top|Building height|建筑高度",
    "base": "base|Base height|底高|下限|高度下限",
    "oneway": "oneway|One-way|是否单向|单行道|direction",
}
UNFITTING = {
    "id": "Zip code|Phone number|Vehicle ID|Region code|Number of boxes|邮政编码|电话号码|车辆编号|"
    "SKU code|valid",
    "weight": "需求点|需求点编号|Demand point|Demand ID|人口密度|Population rank|Return weight|"
    "需求类型|Demand time|Max weight|Weight class|人均需求量|Population growth (%)",
    "delivery": "Return weight (kg)|Pickup quantity|Tare weight|Unit weight|Max load|Vehicle load|"
    "Load time|退货数量|需求点|载重量|车辆数量|Load ID|Empties weight|Pallet weight|需求量（取货）|"
    "Weight limit",
    "capacity": "车容量|车辆容量|Truck capacity|Capacity used|Capacity cost|剩余容量",
    "cost": "Unit cost|Cost per km|单位运输成本(元/km)|运输费用|成本(元/吨)|Vehicle cost|Cost centre",
    "service": "最晚服务时间|开始服务时间下界|Service level|Service radius|Service start|服务时间窗|"
    "Max duration|Travel duration|Service ID|Service date|服务时间上限|Break duration",
    "earliest": "Lunch start|Earliest departure|Contract start|Early penalty|最晚开始服务时间|Open orders",
    "latest": "Latest update|Latest population|Late penalty|Amount due|Latest finish|最晚离开时间|Late fee",
    "lon": "经纬度|lat, lon|Long term cost|Pickup time",
    "x": "Max|坐标(x,y)",
    "height": "Base height|高度下限",
}
RESEMBLING = {
    "load": "Gross kg|Pallets|Volume (m3)|Number of boxes|Tonnes|件数|体积|Pallet weight|"
    "demand_chilled|货运量",
    "window": "no later than|Zone deadline|e_i|SLA (h)|"
    "Lunch start|from|tw_a|TW1|最晚离开时间|服务时间上限|Appointment|Delivery time|Latest finish",
    "service": "Time (min)|Break duration|Minutes on site",
    "vehicles.capacity": "车容量|载重量|Truck capacity|Payload (kg)|车辆最大载重",
    "radius": "Radius|服务半径|Max distance (km)",
    "needs": "Skills|Vehicle type|车型要求",
}


def pairs(table):
    return [(meaning, header) for meaning, headers in table.items() for header in headers.split("|")]


def test_usual_headers_fit():
    assert [pair for pair in pairs(FITTING) if fit(pair[1], pair[0]) == NOT_FIT] == []


def test_a_word_with_a_meaning_of_its_own_keeps_a_header_from_fitting():
    assert [pair for pair in pairs(UNFITTING) if fit(pair[1], pair[0]) > NOT_FIT] == []


def test_headers_that_might_be_limits_resemble_them():
    assert [pair for pair in pairs(RESEMBLING) if not resembles(pair[1], pair[0])] == []


def test_the_plainer_header_fits_better():
    assert fit("Population", "weight") > fit("Elderly population", "weight")
    assert fit("Customer ID", "id") > fit("Order ID", "id")


def test_the_names_of_places_are_no_headers():
    assert not any(map(is_known, ["Central depot", "北京站", "Springfield"]))


@pytest.mark.parametrize(
    ("header", "unit"),
    [
        ("service time (hrs)", "hrs"),
        ("卸货时间/h", "h"),
        ("ServiceMinutes", "minutes"),
        ("需求量(吨/天)", "吨"),
    ],
)
def test_units(header, unit):
    assert unit_of(header) == unit
