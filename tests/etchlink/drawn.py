"""Running a command, and reading its SVG without any of the code that wrote it."""

import json
import re
import shlex
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import shapely
from click.testing import CliRunner

from etchlink.cli import main

SVG = "{http://www.w3.org/2000/svg}"
RECIPE = re.compile(r"(?<=<etchlink:recipe>).*(?=</etchlink:recipe>)")

BOARD = "--paper 80 --margin 8"
"""Small sheets, which are quick to draw."""
PAPER = "--paper 110x160 --margin 8"
POSTER = f"{PAPER} --size 5 --seed 1"

UNIQUE = "1 . . . 1\n2 . . . 2\n3 . . . 3\n4 . . . 4\n5 . . . 5\n"
AMBIGUOUS = "1 . . .\n. . . .\n. . . .\n1 . . .\n"
IMPOSSIBLE = "1 . 2\n. . .\n2 . 1\n"


def run(command, status=0):
    result = CliRunner().invoke(main, shlex.split(command), prog_name="etchlink")
    assert result.exit_code == status, result.output
    return result


def run_json(command):
    return json.loads(run(f"{command} --json").stdout)


def files_here():
    return {str(path): path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def root_of(path):
    return ElementTree.parse(path).getroot()


def recipe_of(path):
    return json.loads(root_of(path).find(".//{urn:etchlink:recipe}recipe").text)


def layers_of(path):
    """Each pen's strokes in millimetres, by its number."""
    return {
        int(group.get("id").removeprefix("layer")): [_points(stroke.get("d")) for stroke in group]
        for group in root_of(path).findall(f"{SVG}g")
    }


def strokes_of(path):
    return [stroke for strokes in layers_of(path).values() for stroke in strokes]


def ink_of(path):
    return shapely.MultiLineString(strokes_of(path))


def _points(data):
    assert re.fullmatch(r"M[^A-Za-z]+l[^A-Za-z]+", data)
    return np.array(re.findall(r"-?[\d.]+", data), float).reshape(-1, 2).cumsum(axis=0)
