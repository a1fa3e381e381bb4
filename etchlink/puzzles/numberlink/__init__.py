"""Numberlink: join each pair of numbers by a path, so that no paths cross and every cell is used."""

from etchlink.puzzles.numberlink.kind import KIND
from etchlink.puzzles.numberlink.puzzle import Numberlink, Pair

__all__ = ["KIND", "Numberlink", "Pair"]
