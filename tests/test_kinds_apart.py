"""A kind of puzzle is known only to its own package and its face, so that a new one needs no change elsewhere."""

import ast
from functools import cache
from pathlib import Path

import pytest

from etchlink.puzzles.kinds import KIND_NAMES

ROOT = Path(__file__).parents[1]
SOURCES = [path for top in ("etchlink", "render", "presets", "wfc") for path in (ROOT / top).rglob("*.py")]
MORE_FACES = {"numberlink": ("message", "unrouted")}
"""Modules that are part of a kind's face, since they draw what only that kind can have."""
MAY_NAME_A_KIND = {
    "etchlink/puzzles/kinds.py": "It lists them.",
    "etchlink/api/puzzles.py": "It shows the default kind in a signature.",
    "etchlink/design/format_1.py": "It keeps the arithmetic of an old release.",
}


@cache
def nodes_of(path):
    kept = ast.Import, ast.ImportFrom, ast.Constant
    return [node for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))) if isinstance(node, kept)]


def knows(path, kind):
    """Whether the module imports the kind's package or face, or holds its name as a string."""
    for node in nodes_of(path):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [f"{getattr(node, 'module', '')}.{alias.name}" for alias in node.names]
            if any(kind in name.split(".") for name in names):
                return True
        elif node.value == kind and path.relative_to(ROOT).as_posix() not in MAY_NAME_A_KIND:
            return True
    return False


@pytest.mark.parametrize("kind", KIND_NAMES)
def test_a_kind_is_known_only_to_its_package_and_its_face(kind):
    faces = {ROOT / f"etchlink/sheets/faces/{name}.py" for name in (kind, *MORE_FACES.get(kind, ()))}
    knowing = {path for path in SOURCES if knows(path, kind) and ROOT / "etchlink/puzzles" / kind not in path.parents}
    assert knowing == faces
