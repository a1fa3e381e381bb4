"""One drawing module a puzzle kind: the face of the chip that holds it."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from etchlink.puzzles.kind import Kind
from etchlink.sheets.faces.face import Face


def face_of(kind: Kind[Any]) -> Face[Any]:
    face: Face[Any] = import_module(f"{__name__}.{kind.name}").FACE
    return face
