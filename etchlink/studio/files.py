"""The jobs that take and give files. Each works in a temporary folder, and no request can name a path."""

from __future__ import annotations

import io
import os
import re
import tomllib
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import tomlkit

from etchlink.api.sheets import drawing_of, redraw
from etchlink.base.mistakes import printable
from etchlink.base.option import by_name, check_keywords
from etchlink.base.release import RELEASE
from etchlink.base.text_files import read_table
from etchlink.base.values import Data
from etchlink.design.file import design_of, design_text, read_design, without_none
from etchlink.design.items import Logo, Puzzle
from etchlink.design.migrations import current, migrated
from etchlink.design.model import Design
from etchlink.design.output import ANSWER, FILE_OPTIONS, FORMAT
from etchlink.design.rows import KEYWORDS, STRANGER, Table
from etchlink.design.settling import opened, read_puzzles
from etchlink.errors import InputError, blaming, one_of
from etchlink.puzzles.records import clues_of
from etchlink.studio.drafts import Asked, Reply, for_the_page, json_reply, page_of, read_draft

_TAKING_FILES: dict[str, type[Table]] = {
    "preset": Design,
    "outline": Design,
    "machine": Design,
    "file": Logo,
    "shape": Puzzle,
}
"""The keys whose value may come from a file, each with the table that has it."""
_UNFINISHED = "# An Etchlink design with a value that is still to be put right. The studio opens it.\n"


def save(asked: Asked) -> Reply:
    """A draft's design file. Nothing is drawn for it, and a design that is refused is written as it was typed."""
    draft = read_draft(asked.body)
    try:
        text = design_text(draft.checked_design())
    except InputError:
        text = _UNFINISHED + tomlkit.dumps({"format": current("design"), **without_none(draft.design)})
    return Reply(text.encode(), "application/toml")


def download(asked: Asked) -> Reply:
    """What ``etchlink draw`` writes for the saved design: one file, or several in a zip."""
    draft = read_draft(asked.body)
    check_keywords(draft.output, by_name([FORMAT, ANSWER, *FILE_OPTIONS]), "file option")
    with TemporaryDirectory() as folder:
        report = drawing_of(draft.checked_design(), lazy=True).write(folder, **draft.output)
        paths, notes = [Path(file) for file in report["files"]], report["notes"]
        if len(paths) == 1:
            return Reply(paths[0].read_bytes(), "application/octet-stream", paths[0].name, notes)
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for path in paths:
                archive.write(path, path.name)
    # The zip is named by the words with which all its files' names start.
    shared_words = os.path.commonprefix([path.stem.split("-") for path in paths])  # noqa: RUF071
    return Reply(packed.getvalue(), "application/zip", "-".join(shared_words) + ".zip", notes)


def open_upload(asked: Asked) -> Reply:
    """A design file or one of our SVGs, as a draft."""
    with _stored(asked) as path:
        if path.suffix.lower() == ".svg":
            return json_reply(open_file(path))
        with blaming(str(path)):
            table = read_table(path, "design")
            try:
                return json_reply(_opening(design_of(table, STRANGER)))
            except InputError as refusal:
                # It opens as it is, for the user to put right beside the control, if the controls can hold it.
                try:
                    return json_reply({"design": for_the_page(migrated("design", {"format": 1, **table}))})
                except (KeyError, TypeError, AttributeError):
                    raise refusal from None


def open_file(path: Path) -> Data:
    """What the page needs to open a design file or an SVG. Unlike an upload, such a design may name other files."""
    if path.suffix.lower() != ".svg":
        return _opening(read_design(path))
    drawing = redraw(path, lazy=True)
    if drawing._view.name in ("pen-card", "tiles", "book-page"):
        raise InputError(f"{path} is not a poster or a board. Change it with `etchlink redraw`.")
    opening = _opening(drawing._sheets.asked)
    if (release := drawing._sheets.release) != RELEASE:
        note = f"Etchlink {release} drew this file, so the art here is new. `etchlink redraw` keeps the old."
        opening["notes"].insert(0, note)
    return opening


def read_upload(asked: Asked) -> Reply:
    """Read an uploaded file as the value of the query's ``key``, and return that as data that a draft can hold."""
    key = one_of(_TAKING_FILES, asked.query.get("key"), "key that takes a file")
    table = _TAKING_FILES[key]
    row = table.rows()[key]
    with _stored(asked) as path:
        if key == "preset":
            # It may extend only a built-in preset, since any other name would lead to a file.
            with blaming(str(path)):
                one_of(row.choices, read_table(path, "preset").get("extends", row.choices[0]), "built-in preset")
        return json_reply(for_the_page({key: row.dump(row.parse(path))}, table))


def read_puzzle(asked: Asked) -> Reply:
    """The ``clues`` of a user's own puzzle, and the ``count`` of those in its file."""
    reading = {name: asked.query.get(name) for name in ("kind", "index", "rule", "stars")}
    with _stored(asked) as path:
        found = read_puzzles(Puzzle(source=path).changed(reading, KEYWORDS))
    return json_reply(for_the_page({"clues": clues_of(found[0].prove())}, Puzzle) | {"count": len(found)})


def _opening(design: Design) -> Data:
    """What the page needs to open a design: the design as its controls hold it, its page, and notes for the user."""
    design, notes = opened(design)
    if design.edition_size and any(item.found for item in design.puzzle):
        design = replace(design, count=None)
        notes.append("This is the first sheet of the edition. `etchlink draw` draws them all.")
    return {"design": for_the_page(tomllib.loads(design_text(design))), "page": page_of(design), "notes": notes}


@contextmanager
def _stored(asked: Asked) -> Iterator[Path]:
    """The request's body as a temporary file. Errors in the block name the user's file, not that one.

    A preset or a machine is named after its file, so the user's name for it is kept, made safe.
    """
    name = printable(asked.query.get("name", "The file"))[:200]
    with TemporaryDirectory() as folder:
        safe_name = re.sub(r"[^\w .-]", "-", name)[-60:].strip(". ")
        path = Path(folder, safe_name or "file")
        path.write_bytes(asked.body)
        try:
            yield path
        except InputError as error:
            raise InputError(str(error).replace(str(path), name)) from None
