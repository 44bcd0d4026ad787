"""A damaged file gives a result or a message, and never another error."""

import random
import re
from pathlib import Path

import pytest
from helpers import write

import locopt

POINT = (
    '{"type": "Feature", "properties": {"name": "a"}, "geometry": {"type": "Point", "coordinates": [1, 2]}}'
)
VRP = "DIMENSION: 2\nEDGE_WEIGHT_TYPE: EUC_2D\nCAPACITY: 9\n"
VRP += "NODE_COORD_SECTION\n1 0 0\n2 3 4\nDEMAND_SECTION\n1 0\n2 5\n"
SAMPLES = {
    "places.csv": (
        "id,lon,lat,population\na,104.1,30.6,900\nb,104.4,30.2,700\n",
        lambda f: locopt.Tour(stops=f),
    ),
    "points.geojson": (f'{{"features": [{POINT}]}}', lambda f: locopt.Tour(stops=f)),
    "matrix.csv": (",A,B\nA,0,1.5\nB,2,0\n", lambda f: locopt.Tour(distance={"kind": "matrix", "file": f})),
    "edges.csv": (
        "from,to,length\n1,2,3.5\n2,3,4\n",
        lambda f: locopt.Tour(distance={"kind": "roads", "edges": f}),
    ),
    "fleet.vrp": (VRP, lambda f: locopt.Fleet(instance=f)),
}
JUNK = [
    "",
    "\n",
    '"',
    ",",
    "\t",
    "-1",
    "1e999",
    "nan",
    "9" * 5000,
    "[",
    "}",
    "null",
    "\0",
    "合计",
    "²",
    "EOF",
]


@pytest.mark.parametrize("name", SAMPLES)
def test_damage(name):
    rng, (text, problem), refused = random.Random(0), SAMPLES[name], 0
    assert problem(write(Path(name), text)).model
    for _ in range(150):
        tokens = re.findall(r"[\w.]+|.", text, re.DOTALL)
        for _ in range(2):
            tokens[rng.randrange(len(tokens))] = rng.choice(JUNK)
        try:
            assert problem(write(Path(name), "".join(tokens))).model
        except locopt.InputError as error:
            refused += 1
            assert name in str(error)
    assert refused
