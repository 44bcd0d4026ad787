"""Every layer of a file is used or asked about."""

import zipfile
from pathlib import Path

import geopandas as gpd
import pytest
import shapely
from helpers import write

from locopt import InputError
from locopt.readers import layers
from locopt.readers.places import PlaceSource


def placemark(name, lon, extra=""):
    return f"<Placemark><name>{name}</name>{extra}<Point><coordinates>{lon},50,0</coordinates></Point></Placemark>"


def kml(body):
    return f'<kml xmlns="http://www.opengis.net/kml/2.2"><Document>{body}</Document></kml>'


def zipped(name, members):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for member, content in members.items():
            archive.writestr(member, content)
    return name


def ids(file, **keys):
    return sorted(PlaceSource(file=file, **keys).read("stops").ids)


def layer(*names):
    return gpd.GeoDataFrame({"name": names}, geometry=shapely.points([(10.5, 50.5)] * len(names)), crs=4326)


def test_plain_kml_and_kmz():
    people = '<ExtendedData><Data name="population"><value>{}</value></Data></ExtendedData>'.format
    text = kml(placemark("a", 10, people(7)) + placemark("乙", 11, people(9)))
    for file in (write(Path("t.kml"), text), zipped("t.kmz", {"doc.kml": text, "files/icon.png": "x"})):
        places = PlaceSource(file=file).read("demand", ["weight"])
        assert places.ids.tolist() == ["a", "乙"]
        assert places.xy.tolist() == [[10, 50], [11, 50]]
        assert places.get("weight").tolist() == [7, 9]


def test_folders_within_folders_and_of_one_name():
    folder = "<Folder><name>{}</name>{}</Folder>".format
    inner = folder("north", placemark("b", 11) + folder("far", placemark("c", 12)))
    file = write(Path("t.kml"), kml(placemark("a", 10) + inner + folder("north", placemark("d", 13))))
    with pytest.raises(InputError, match=r'north, far.*sheet = "\*"'):
        ids(file)
    assert ids(file, sheet="*") == ["a", "b", "c", "d"]
    assert ids(file, sheet="far") == ids(file, sheet="*", where={"layer": "far"}) == ["c"]


def test_a_lone_folder_needs_no_name_and_a_link_is_refused():
    body = f"<Folder><name>empty</name></Folder><Folder><name>f</name>{placemark('a', 10)}</Folder>"
    assert ids(write(Path("t.kml"), kml(body))) == ["a"]
    with pytest.raises(InputError, match="NetworkLink"):
        ids(write(Path("t.kml"), kml(body + "<NetworkLink><Link><href>b.kml</href></Link></NetworkLink>")))


def test_layers_in_different_systems_are_lined_up():
    layer("a").to_file("t.gpkg", layer="one")
    layer("b").to_crs(3857).to_file("t.gpkg", layer="two")
    with pytest.raises(InputError, match="one, two"):
        ids("t.gpkg")
    assert PlaceSource(file="t.gpkg", sheet="*").read("stops").xy.ravel() == pytest.approx([10.5, 50.5] * 2)


def test_a_zipped_folder_of_shapefiles():
    layer("甲", "乙").to_file("村庄.shp", encoding="gbk")
    members = {f"data/地图/{file.name}": file.read_bytes() for file in Path().glob("村庄.*")}
    members |= {"__MACOSX/data/._村庄.shp": "x", "readme.txt": "hello", "meta.json": "{}"}
    assert ids(zipped("t.zip", members)) == ["乙", "甲"]


def test_zipped_tables():
    file = zipped("t.zip", {"in/a.csv": "id,x,y\na,1,2\n", "../b.csv": "id,x,y\nb,1,2\n"})
    with pytest.raises(InputError, match=r'sheet = "in/a.csv"'):
        ids(file)
    assert ids(file, sheet="in/a.csv") == ["a"]
    assert ids(file, sheet="../b.csv") == ["b"]


def test_an_archive_that_is_too_large_or_damaged(monkeypatch):
    monkeypatch.setattr(layers, "MOST_BYTES", 1000)
    with pytest.raises(InputError, match="bytes unpacked: 2,000 is over the limit"):
        ids(zipped("t.zip", {"a.csv": "0" * 2000}))
    with pytest.raises(InputError, match=r"t.zip: the archive is damaged"):
        ids(write(Path("t.zip"), "PK nothing"))
