"""From what the page sends to a design, and back."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from etchlink.base.lengths import PAPERS
from etchlink.base.values import Data
from etchlink.design.building import rescaled
from etchlink.design.file import design_of
from etchlink.design.model import Design
from etchlink.design.rows import STRANGER, Row, Table
from etchlink.errors import InputError

_LARGEST_EXACT = 2**53
"""JavaScript rounds whole numbers that are larger."""


@dataclass(frozen=True)
class Asked:
    """A request as a job is given it."""

    body: bytes
    query: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Reply:
    """What a job gives back. A download has a ``file_name``, and may have ``notes`` for the user."""

    body: bytes
    media_type: str = "application/json"
    file_name: str = ""
    notes: Sequence[str] = ()


class Draft(Struct, forbid_unknown_fields=True):
    """What the page sends to have a design drawn, saved or downloaded."""

    design: Data
    page: Data | None = None
    """The paper for which the boxes were given, which the user may since have changed."""
    output: Data = {}
    """The format that is chosen for the download, and its options."""
    answer: bool = False
    deduced: Annotated[float, Meta(ge=0, le=1)] | None = None
    """The share of the puzzle's deductions to show."""

    def checked_design(self) -> Design:
        """The design as the commands would read it from a file, except that it may name no other file."""
        design = design_of(self.design, STRANGER)
        return rescaled(design, design_of(self.page, STRANGER)) if self.page else design


def read_draft(body: bytes) -> Draft:
    """The draft in the body of a request, with every value that ``for_the_page`` packed as text unpacked again."""

    def unpacked(table: Data) -> Any:
        return json.loads(table["packed"]) if list(table) == ["packed"] else table

    try:
        return msgspec.convert(json.loads(body, object_hook=unpacked), Draft)
    except (ValueError, TypeError, RecursionError) as error:
        raise InputError(f"This is not a request of the studio's page: {str(error)[:200]}.") from None


def page_of(design: Design) -> Data:
    """The keys of a design that fix its page, and so give its boxes their meaning."""
    return {"paper": design.paper, "margin": design.margin, "sheets": design.sheets}


def for_the_page(table: Mapping[str, Any], owner: type[Table] = Design) -> Data:
    """A design file's table, with its values as the page's controls hold them. An unknown key is a ``KeyError``."""
    held = {name: _held(owner.rows()[name], value) for name, value in table.items() if name != "format"}
    for name, (width, height) in PAPERS.items():
        # Named paper that lies on its side is two controls, so that it still lies so when another size is picked.
        if held.get("paper") == [height, width]:
            return {"landscape": True, **held, "paper": name}
    return held


def _held(row: Row, value: Any) -> Any:
    """One value as the page holds it.

    What no control edits is packed as text, so that its numbers and the order of its keys come back unchanged.
    """
    if row.items:
        return [for_the_page(item, row.items) for item in value]
    if row.name == "clues" or (row.reads_file and not isinstance(value, str)):
        return {"packed": json.dumps(value, separators=(",", ":"))}
    if row.name == "seeds" and isinstance(value, list):
        return ",".join(map(str, value))
    return str(value) if isinstance(value, int) and value > _LARGEST_EXACT else value


def json_reply(value: object) -> Reply:
    return Reply(json.dumps(value).encode())
