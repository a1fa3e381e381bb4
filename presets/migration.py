"""Presets of format 1, brought up to format 2. A file may leave its format out, so this does no harm to a new one."""

from __future__ import annotations

from etchlink.base.mistakes import check_format
from etchlink.base.schema import Data
from presets.model import FORMAT

CHIP_TILES = {"chip_body", "chip_pin", "chip_corner"}


def migrated(table: Data) -> Data:
    """Chips are no longer pieced together from tiles, but are parts; and no bus runs from vias to vias.

    Whatever has not the form of a preset is left as it is, for the checks to name.
    """
    if check_format(table.get("format", 1), FORMAT) == FORMAT:
        return table
    table = table | {"format": FORMAT}
    if isinstance(buses := table.get("buses"), dict):
        table["buses"] = {key: value for key, value in buses.items() if key != "strays"}
    tiles = _tables(table.get("tiles"))
    gone = CHIP_TILES | {name for name, tile in tiles.items() if tile.get("chip") is True}
    if tiles:
        without_key = {name: {key: tile[key] for key in tile if key != "chip"} for name, tile in tiles.items()}
        table["tiles"] = {name: tile for name, tile in (table["tiles"] | without_key).items() if name not in gone}
    for name, rule in _tables(table.get("forbid")).items():
        lists = {key: value for key, value in rule.items() if isinstance(value, list)}
        kept = {key: [one for one in value if str(one).partition(":")[0] not in gone] for key, value in lists.items()}
        table["forbid"] = table["forbid"] | {name: rule | kept}
    return table


def _tables(value: object) -> dict[str, Data]:
    return {name: table for name, table in value.items() if isinstance(table, dict)} if isinstance(value, dict) else {}
