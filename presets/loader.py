"""From a name, a file or a recipe's data to a preset."""

from __future__ import annotations

import os
import re
import tomllib
import unicodedata
import zlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from etchlink.base.latest import Latest
from etchlink.base.mistakes import BARE_NAME, Mistake, printable, shown
from etchlink.base.text_files import read_table
from etchlink.base.values import Data
from etchlink.errors import InputError, blaming, nearest
from presets.migration import migrated
from presets.model import SCHEMA, Preset, built_in_text
from presets.tiles import check_tiles, obvious_traces
from render.board.style import TRACE, WIRE
from render.board.tileset import RESERVED

PRESET_NAMES = ("cyan", "lime", "amber", "violet", "copper")
LONGEST_CHAIN = 32

_sound_tiles: Latest[None] = Latest(16)
"""The presets whose tiles passed. The check solves trial boards, and the studio reads its preset at every change."""


class Resolved(NamedTuple):
    preset: Preset
    root: str
    """The built-in preset that it is, or that it extends in the end."""
    given: Data
    """The keys that its files give, in their order."""


def load_preset(name_or_path: str | os.PathLike[str]) -> Preset:
    """A built-in preset, by its name in any letter case, or the preset in a TOML file."""
    return resolve(name_or_path).preset


def preset_to_data(preset: Preset) -> Data:
    """Every value, as JSON holds it. Keep the order of the keys: that of the tiles shapes the picture."""
    return msgspec.json.decode(msgspec.json.encode(preset), type=dict)


def preset_from_data(data: Data) -> Preset:
    """The reverse of ``preset_to_data``, with all the checks that a file gets. It opens no file."""
    with blaming("preset"):
        table = SCHEMA.overlaid(migrated(data), {})
        if not BARE_NAME.fullmatch(table["name"]):
            raise Mistake(("name",), f"must be up to 40 letters, digits, _ and -, not {shown(table['name'])}")
        _check_tile_names(table)
        return _checked(table)


def extended_preset(preset: Preset, own: Data) -> Preset:
    """``preset`` with the keys of ``own``, as if a file with those extended it. Raises ``Mistake``."""
    return _checked(_extended(preset_to_data(preset), own))


def resolve(name_or_path: str | os.PathLike[str]) -> Resolved:
    """Load a preset, with where it comes from. A mistake is blamed on the file that made it."""
    source = _find(name_or_path, Path())
    if isinstance(source, str):
        # The test suite puts the built-in presets through the slower checks.
        return Resolved(msgspec.convert(_built_in(source), Preset), source, _built_in(source))
    root, files = _chain(source)
    table = _built_in(root)
    for path, own in reversed(files):
        with blaming(printable(str(path))):
            if "name" in own:
                raise Mistake(("name",), "a preset takes its name from its file; did you mean title?")
            table = _extended(table, own)
    try:
        return Resolved(_checked(table | {"name": _safe_name(source.stem)}), root, table)
    except Mistake as mistake:
        culprit = next((path for path, own in files if _sets(own, mistake)), source)
        raise InputError(f"{printable(str(culprit))}: {mistake}") from None


def _sets(table: Data, mistake: Mistake) -> bool:
    """Whether a file's table sets the key, tile or rule that the mistake is about."""
    first, *rest = mistake.key
    own = table.get(str(first))
    return own is not None and (not rest or rest[0] in own)


def _find(name_or_path: str | os.PathLike[str], folder: Path) -> str | Path:
    """The name of a built-in preset, or the path of a file. A relative path starts from ``folder``."""
    text = os.fspath(name_or_path)
    if isinstance(name_or_path, str) and text.strip().lower() in PRESET_NAMES:
        return text.strip().lower()
    path = folder / text
    # Unlike Path's, these answer False for a name that is too long or holds a null.
    if os.path.exists(path) and not os.path.isdir(path):  # noqa: PTH110, PTH112
        return path
    if os.path.isfile(f"{path}.toml"):  # noqa: PTH113
        raise InputError(f"no preset is named {shown(text)}; did you mean {printable(text)}.toml?")
    close = nearest(Path(text).stem, PRESET_NAMES)
    way_out = f"did you mean {close}?" if close else f"use {', '.join(PRESET_NAMES)} or a TOML file"
    if path.suffix or len(Path(text).parts) > 1:
        raise InputError(f"there is no preset file {printable(str(path)[-200:])}; {way_out}")
    raise InputError(f"no preset is named {shown(text)}; {way_out}")


def _chain(first: Path) -> tuple[str, list[tuple[Path, Data]]]:
    """The built-in preset that a file comes down to, and the files on the way there."""
    files: list[tuple[Path, Data]] = []
    source: str | Path = first
    while isinstance(source, Path):
        with blaming(printable(str(source))):
            table = migrated(read_table(source, "preset"))
            files.append((source, table))
            with blaming("extends"):
                source = _parent(table.pop("extends", PRESET_NAMES[0]), [path for path, _ in files])
    return source, files


def _parent(extends: object, children: list[Path]) -> str | Path:
    """The preset that the value of ``extends`` names. ``children`` are the files read so far; the last has the key."""
    if not isinstance(extends, str):
        raise InputError(f'must be a preset or a file in "quotes", not {shown(extends)}')
    parent = _find(extends, children[-1].parent)
    if isinstance(parent, Path):
        if not parent.is_file():
            raise InputError(f"{shown(extends)} is not an ordinary file")
        for place, child in enumerate(children):
            if child.resolve() == parent.resolve():
                circle = " -> ".join(printable(path.name) for path in [*children[place:], parent])
                raise InputError(f"goes round in a circle ({circle}); one of them must extend a built-in preset")
        if len(children) >= LONGEST_CHAIN:
            raise InputError(f"more than {LONGEST_CHAIN} files extend one another")
    return parent


@cache
def _built_in(name: str) -> Data:
    """The whole table of a built-in preset, with all that it inherits."""
    own = tomllib.loads(built_in_text(name))
    inherited = _built_in(own.pop("extends")) if "extends" in own else {}
    return _extended(inherited, own | {"name": name})


def _extended(inherited: Data, own: Data) -> Data:
    """The ``inherited`` table with the keys of ``own`` laid over it.

    A tile that gives no traces gets the obvious ones, if it is new or its traces now reach other sides.
    """
    _check_tile_names(own)
    if "grid" in own:
        own = own | {"grid": _grid(own["grid"])}
    table = SCHEMA.overlaid(own, inherited)
    # Pairs add up: a file that declares one for its own tile must not unpair those that it inherits.
    table["pairs"] = list(dict.fromkeys(map(tuple, [*inherited.get("pairs", ()), *table["pairs"]])))
    for name, given in own.get("tiles", {}).items():
        tile, before = table["tiles"][name], inherited.get("tiles", {}).get(name)
        if "traces" not in given and (before is None or _conductors(before) != _conductors(tile)):
            tile["traces"] = obvious_traces(tile["edges"])
    return table


def _conductors(tile: Data) -> list[bool]:
    """For each side of the tile, whether a trace or a wire crosses it."""
    return [code in (TRACE, WIRE) for code in tile["edges"]]


def _check_tile_names(table: Data) -> None:
    """Refuse a tile that has a reserved name."""
    tiles = table.get("tiles")
    for name in RESERVED:
        if isinstance(tiles, dict) and name in tiles:
            raise Mistake(("tiles", name), "this name is kept for the pins of placed parts; only forbid may use it")


def _grid(given: object) -> object:
    """A grid that is given as ``70``, ``"70"`` or ``"70x50"``, as a list of two sides. Anything else stays as it is."""
    if isinstance(given, str):
        sides = re.fullmatch(r"(\d{1,9})(?:\s*[xX×]\s*(\d{1,9}))?", given.strip())
        if not sides:
            raise Mistake(("grid",), f'must be like 70, "70x50" or [70, 50], not {shown(given)}')
        across, down = sides.groups()
        return [int(across), int(down or across)]
    return [given, given] if isinstance(given, int | float) else given


def _safe_name(stem: str) -> str:
    """A preset's name from its file's stem, fit for a file name on any system, and for the lettering."""
    plain = unicodedata.normalize("NFKD", stem).encode("ascii", "ignore").decode()
    name = re.sub(r"\W+", "-", plain)[:40].strip("-")
    if sum(map(str.isalnum, name)) >= sum(map(str.isalnum, stem)):
        return name or "preset"
    # Letters were lost, so a digest keeps two such files from sharing one name.
    return f"{name[:31].strip('-') or 'preset'}-{zlib.crc32(os.fsencode(stem)):08x}"


def _checked(table: Data) -> Preset:
    """The table as a preset, once its title and its tiles have passed their checks."""
    preset = msgspec.convert(table, Preset)
    _check_title(preset.title)
    _sound_tiles.get(msgspec.json.encode(preset), lambda: check_tiles(preset))
    return preset


def _check_title(title: str) -> None:
    """Refuse a title that the lettering cannot draw."""
    if title.isascii() and title.isprintable():
        return
    # The font holds all of printable ASCII, and loading it brings in numpy.
    from render.ink.lettering import check_text

    try:
        check_text(title)
    except InputError as error:
        raise Mistake(("title",), str(error)) from None
