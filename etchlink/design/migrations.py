"""Bringing what earlier releases stored up to date: one function for each step from a format to the next.

A key that is only added needs no step, since its default means what its absence meant. Packs, presets and machine files
are read elsewhere, beside their own models.
"""

from __future__ import annotations

from collections.abc import Callable

from etchlink.base.mistakes import check_format
from etchlink.base.values import Data
from etchlink.errors import InputError


def _recipe_1_to_2(old: Data) -> Data:
    """A recipe of format 1 as one of format 2. The old one had fixed options, one puzzle, one layout and no boxes."""
    try:
        sheet, options = dict(old["sheet"]), dict(old["options"])
        one_pen, page = options.pop("one_pen"), sheet.pop("page", None)
        records = [old["puzzle"]] if old.get("puzzle") is not None else []
        if page is not None:
            sheet["page"], records = page["folio"], page["puzzles"]
        design = {
            **options,
            "preset": old["preset"],
            "seed": old["seed"],
            "seeds": sheet.pop("seeds", None),
            "title": old.get("title"),
            "layout": "classic",
            "pens": "one" if one_pen else None,
            "puzzle": [{"clues": record} for record in records],
        }
        return {"release": old["release"], "sheet": sheet, "design": design}
    except KeyError as error:
        raise InputError(f"it lacks the key {error}") from None
    except (TypeError, ValueError):
        raise InputError("its sheet or its options are not a table") from None


STEPS: dict[str, tuple[Callable[[Data], Data], ...]] = {"recipe": (_recipe_1_to_2,), "design": ()}


def current(form: str) -> int:
    """The format number that this release writes for a ``form``, which is "recipe" or "design"."""
    return len(STEPS[form]) + 1


def migrated(form: str, data: Data) -> Data:
    """``data`` in the current format, less its format number."""
    data = dict(data)
    number = check_format(data.pop("format", None), current(form))
    for step in STEPS[form][number - 1 :]:
        data = step(data)
    return data
