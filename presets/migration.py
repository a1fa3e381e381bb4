"""Presets of format 1, brought up to format 2. A file may leave its format out, so this does no harm to a new one."""

from __future__ import annotations

from etchlink.base.mistakes import check_format
from etchlink.base.values import Data
from presets.model import FORMAT

CHIP_TILES = {"chip_body", "chip_pin", "chip_corner"}


def migrated(table: Data) -> Data:
    """The table in format 2, which has no chip tiles (chips are parts there) and no ``buses.strays``.

    Whatever has not the form of a preset is left as it is, for the checks to name.
    """
    if check_format(table.get("format", 1), FORMAT) == FORMAT:
        return table
    table = table | {"format": FORMAT}
    if "buses" in table:
        table["buses"] = _without(table["buses"], "strays")
    tiles = _tables(table.get("tiles"))
    gone = CHIP_TILES | {name for name, tile in tiles.items() if tile.get("chip") is True}
    if tiles:
        table["tiles"] = {name: _without(tile, "chip") for name, tile in table["tiles"].items() if name not in gone}
    # A rule's lists lose the tiles that are gone. An entry is a tile's name, and may add sides, as in "via:NE".
    for name, rule in _tables(table.get("forbid")).items():
        lists = {key: value for key, value in rule.items() if isinstance(value, list)}
        kept = {key: [one for one in value if str(one).partition(":")[0] not in gone] for key, value in lists.items()}
        table["forbid"] = table["forbid"] | {name: rule | kept}
    return table


def _without(table: object, unwanted: str) -> object:
    """The table less that key. What is no table stays as it is."""
    return {key: value for key, value in table.items() if key != unwanted} if isinstance(table, dict) else table


def _tables(value: object) -> dict[str, Data]:
    """The members of a table that are tables themselves. What is no table has none."""
    return {name: table for name, table in value.items() if isinstance(table, dict)} if isinstance(value, dict) else {}
