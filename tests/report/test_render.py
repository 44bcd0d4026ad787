from pathlib import Path

import locopt


def test_no_file_names_this_machine(pack):
    files = [file for file in pack.rglob("*") if file.is_file()]
    for folder in (pack.parent, Path(locopt.__file__).parent):
        assert not [file for file in files if str(folder).encode() in file.read_bytes()]


def test_every_figure_and_table_stands_as_files(pack):
    charts = {file.stem for file in pack.glob("figures/*.png")}
    assert {"map", "boxes", "bands", "sweep-1", "flowchart"} <= charts
    assert charts - {"flowchart"} == {file.stem for file in pack.glob("figures/*.csv")}
    assert all(
        r"\toprule" in file.with_suffix(".tex").read_text("utf-8") for file in pack.glob("tables/*.csv")
    )
