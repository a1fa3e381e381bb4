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
from etchlink.design.building import design_from
from etchlink.design.items import Puzzle
from etchlink.design.migrations import current, migrated
from etchlink.design.model import Design
from etchlink.design.recipe import with_clues
from etchlink.design.rows import Source, Table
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
    return design_from(migrated("design", {"format": 1, **table}), source)


def register_notes(design: Design) -> list[str]:
    """The warning for an overlay. Layouts change between releases, and a design does not say where its puzzle lay."""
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
    """Presets share some keys with designs, such as ``seed``, so a file with only those may be either."""
    try:
        keys = read_table(path, "design").keys() - {"format"}
    except InputError:
        return False
    return keys <= Design.rows().keys() and not keys <= set(Preset.__struct_fields__)


def design_text(design: Design, folder: Path | None, placed: Sequence[Mapping[str, Any]] = ()) -> str:
    """A commented file that draws the same bytes. It names the files that were read by their way from ``folder``.

    A puzzle that was made keeps its options, and one that was read gives its clues. ``placed`` is the JSON's
    ``items``, whose boxes are listed for the user to start from.
    """
    import tomlkit

    # The places on a sheet that was redrawn are still those of the release that drew it first.
    release = design.release if design.is_redrawn else RELEASE
    design = replace(design, release=release, puzzle=tuple(_to_save(item, design) for item in design.puzzle))
    data = design.data(folder)
    data["paper"] = next((name for name, sides in PAPERS.items() if sides == design.paper), data["paper"])

    def filled(table: Any, values: dict[str, Any], owner: type[Table]) -> Any:
        # TOML wants a table's plain values before the tables inside it.
        for name, value in sorted(values.items(), key=lambda pair: bool(owner.rows()[pair[0]].items)):
            row = owner.rows()[name]
            if row.items:
                table.add(tomlkit.nl())
                table[name] = tomlkit.aot()
                table[name].extend(filled(tomlkit.table(), one, row.items) for one in value)
            elif name == "pen_width" and isinstance(value, dict):
                table[name] = tomlkit.inline_table()
                table[name].update(value)
            else:
                table[name] = tomlkit.item(without_none(value)).comment(row.help.partition("  [")[0])
        return table

    document = tomlkit.document().add(tomlkit.comment("An Etchlink design. Draw it with: etchlink draw THIS-FILE"))
    document["format"] = current("design")
    boxes = (f"# {one.get('role', one['type']):<7} box = {[round(mm, 1) for mm in one['box_mm']]}\n" for one in placed)
    text = tomlkit.dumps(filled(document, data, Design))
    return text + _ON_BOXES + "".join(boxes) if placed else text


def _to_save(item: Puzzle, design: Design) -> Puzzle:
    if item.found and not design.edition_size:
        # The clues hold the letters of a message only once it has been hidden in them.
        return replace(with_clues(item), message=None if item.entry else item.message)
    return item if item.clues or item.source else replace(item, kind=kind_of(item).name)


def without_none(value: Any) -> Any:
    """TOML has no such value, and a key that is left out means the same."""
    if isinstance(value, dict):
        return {key: without_none(inner) for key, inner in value.items() if inner is not None}
    return [without_none(inner) for inner in value] if isinstance(value, list | tuple) else value
