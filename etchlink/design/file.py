"""The design file. docs/designs.md gives the format."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from etchlink.base.lengths import PAPERS
from etchlink.base.mistakes import printable
from etchlink.base.release import RELEASE
from etchlink.base.text_files import read_table
from etchlink.base.values import Data
from etchlink.design.building import design_from
from etchlink.design.items import Puzzle
from etchlink.design.migrations import current, migrated
from etchlink.design.model import Design
from etchlink.design.recipe import with_clues
from etchlink.design.rows import Row, Source
from etchlink.design.settling import kind_of
from etchlink.errors import InputError, blaming
from presets import Preset

_ON_BOXES = """
# Where each item is now: left, top, width and height in mm. To move one, give its table a box.
# The table of the title is a [[text]] with role = "title", and likewise for the rules.
"""


def read_design(path: Path) -> Design:
    with blaming(printable(str(path))):
        if path.suffix.lower() == ".svg":
            raise InputError("is a drawing, not a design. Use `etchlink redraw`, which also takes --save-design.")
        design = design_of(read_table(path, "design"), Source(path.parent))
    return replace(design, files=design.files | {"design": path})


def design_of(table: Mapping[str, Any], source: Source) -> Design:
    """The design in the table of a design file, of any format that a release has written."""
    return design_from(migrated("design", {"format": 1, **table}), source)


def register_notes(design: Design) -> list[str]:
    """A warning, if the design file is another release's, that an overlay may not line up with its poster.

    Layouts change between releases, and a design does not say where its puzzle lay.
    """
    if "design" not in design.files or design.release == RELEASE:
        return []
    origin = f"Etchlink {design.release}" if design.release else "an unknown release"
    return [
        f"{design.files['design']} is from {origin}, so this overlay may miss a poster that was plotted earlier. "
        "For one of those, use `etchlink redraw POSTER.svg --answer overlay`"
    ]


def check_replaceable(path: Path) -> None:
    """A design may replace another design, but never a puzzle, a preset or any other file of the user's."""
    if path.suffix.lower() != ".toml":
        raise InputError(f"A design is a TOML file, and {path} is not. Give --save-design a name that ends in .toml.")
    if path.is_file() and path.stat().st_size and not _is_design(path):
        raise InputError(f"{path} may not be a design, and would be overwritten. Give --save-design another name.")


def _is_design(path: Path) -> bool:
    """Whether a file is surely a design. Presets share some keys with designs, so one with only those is not sure."""
    try:
        keys = read_table(path, "design").keys() - {"format"}
    except InputError:
        return False
    return keys <= Design.rows().keys() and not keys <= set(Preset.__struct_fields__)


def design_text(design: Design, folder: Path | None = None, placed: Sequence[Mapping[str, Any]] = ()) -> str:
    """The text of a commented design file that draws the same bytes.

    It names the files that were read by their paths from ``folder``, or with no folder holds their content. ``placed``
    is the ``items`` of a report, whose boxes are listed at the end for the user to start from.
    """
    import tomlkit

    # The places on a sheet that was redrawn are still those of the release that drew it first.
    release = design.release if design.is_redrawn else RELEASE
    design = replace(design, release=release, puzzle=tuple(_to_save(item, design) for item in design.puzzle))
    data = design.data(folder)
    data["paper"] = next((name for name, sides in PAPERS.items() if sides == design.paper), data["paper"])

    document = tomlkit.document().add(tomlkit.comment("An Etchlink design. Draw it with: etchlink draw THIS-FILE"))
    document["format"] = current("design")
    text = tomlkit.dumps(_filled(document, data, Design.rows()))
    if placed:
        text += _ON_BOXES
    for item in placed:
        box = [round(length, 1) for length in item["box_mm"]]
        text += f"# {item.get('role', item['type']):<7} box = {box}\n"
    return text


def _filled(table: Any, values: Data, rows: dict[str, Row]) -> Any:
    """A tomlkit table with ``values`` added, each with the help of its row as a comment."""
    import tomlkit

    # TOML wants a table's plain values before the tables inside it.
    for name in sorted(values, key=lambda name: bool(rows[name].items)):
        row, value = rows[name], values[name]
        if row.items:
            table.add(tomlkit.nl())
            table[name] = tomlkit.aot()
            table[name].extend(_filled(tomlkit.table(), item, row.items.rows()) for item in value)
        elif name == "pen_width" and isinstance(value, dict):
            table[name] = tomlkit.inline_table()
            table[name].update(value)
        else:
            meaning, *_default = row.help.split("  [")
            table[name] = tomlkit.item(without_none(value)).comment(meaning)
    return table


def _to_save(item: Puzzle, design: Design) -> Puzzle:
    """A puzzle as a design file keeps it: by its clues if it was read, or by its options if it was made."""
    if item.found and not design.edition_size:
        # The clues hold the letters of a message only once it has been hidden in them.
        return replace(with_clues(item), message=None if item.entry else item.message)
    if item.clues or item.source:
        return item
    return replace(item, kind=kind_of(item).name)


def without_none(value: Any) -> Any:
    """Nested data without the keys whose value is ``None``. TOML lacks that value, and a missing key means the same."""
    if isinstance(value, dict):
        return {key: without_none(inner) for key, inner in value.items() if inner is not None}
    return [without_none(inner) for inner in value] if isinstance(value, list | tuple) else value
