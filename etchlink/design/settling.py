"""Filling in a design's puzzles, in two steps.

``opened`` does what is quick: it reads the sources and picks the seed. ``settled`` does the long work of making or
proving each puzzle.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

from etchlink.base.chance import Chance, fresh_seed
from etchlink.base.progress import Progress, by_share, counting, unwatched
from etchlink.base.values import parse_seed
from etchlink.design.items import Puzzle
from etchlink.design.model import Design
from etchlink.errors import InputError, UnmetError, blaming
from etchlink.puzzles.entry import Entry
from etchlink.puzzles.kind import Kind
from etchlink.puzzles.kinds import KIND_NAMES, MAKING, READING, check_making, kind_named
from etchlink.puzzles.model import Options
from etchlink.puzzles.packs import make_entry, open_pack
from etchlink.puzzles.records import Unproven, from_record
from etchlink.puzzles.sources import read_source, source_name


def kind_of(item: Puzzle) -> Kind[Any]:
    known = item.entry or item.found
    return known.kind if known else kind_named(item.kind or KIND_NAMES[0])


def making_of(item: Puzzle) -> Options:
    """What the item asks of the generator. An option that the generator would ignore is refused as a likely slip."""
    given = {**item.options, "index": item.index}
    for name in sorted(given.keys() - {option.name for option in MAKING}):
        if given[name] is not None:
            raise InputError(f"--{name} applies only to a puzzle that is read. Add --from SOURCE, or leave it out.")
    options = check_making(kind_of(item), item.options)
    return kind_of(item).unrouted(options, item.needs_address) if item.unrouted else options


def read_puzzles(item: Puzzle) -> list[Unproven]:
    """All that the item's source or clues hold, or the one at its index."""
    if stray := item.options.keys() - {option.name for option in READING}:
        raise InputError(f"--{min(stray)} is for making a puzzle, but --from reads one. Leave out one of them.")
    if item.source is None:
        return [from_record(item.clues, item.options)]
    return read_source(item.source, kind_named(item.kind) if item.kind else None, item.options, item.index)


def size_of(item: Puzzle) -> tuple[int, int]:
    """Columns and rows, which are known before a puzzle is made."""
    if known := item.entry or item.found:
        return known.puzzle.width, known.puzzle.height
    size: tuple[int, int] = kind_of(item).settle(making_of(item))["size"]
    return size


def entry_of(item: Puzzle) -> Entry:
    assert item.entry, "the design has not been settled"
    return item.entry


def opened(design: Design) -> tuple[Design, list[str]]:
    """The design with its sources read and its seed chosen, and notes for the user. This is quick."""
    puzzles, notes = [], []
    unrouted = design.unrouted or design.layout == "unrouted"
    needs_address = any(code.url == "auto" for code in design.codes)
    if unrouted and len(design.puzzle) != 1:
        raise _not_unrouted(f"this design has {len(design.puzzle) or 'no'} puzzles")
    for number, item in enumerate(design.puzzle, 1):
        with blaming(f"puzzle[{number}]") if len(design.puzzle) > 1 else nullcontext():
            is_new = not (item.found or item.entry)
            if is_new and item.source is None and item.clues is None:
                size_of(replace(item, unrouted=False))  # which checks the options for making it
            elif is_new:
                found = read_puzzles(item)
                sheets = design.edition_size or 1
                if len(found) < sheets:
                    raise InputError(
                        f"{_origin(item)} gives only {len(found):,} of the {sheets:,} puzzles. Lower --count."
                    )
                if len(found) > 1 and not design.count:
                    notes.append(
                        f"{_origin(item)} holds {len(found)} puzzles, and this is the first. --index takes another."
                    )
                item = replace(item, found=found[0], following=tuple(found[1:sheets]))
            if item.message:
                kind_of(item).check_message(item.message)
        if unrouted and not kind_of(item).can_be_unrouted:
            raise _not_unrouted(f"this puzzle is {kind_of(item).title}")
        puzzles.append(replace(item, unrouted=unrouted, needs_address=needs_address))
    if design.seed is None and not design.seeds:
        design = replace(design, seed=_usual_seed(design, puzzles))
    return replace(design, puzzle=tuple(puzzles)), notes


def settled(design: Design, progress: Progress = unwatched) -> Design:
    """An opened design with each puzzle made or proven."""
    puzzles = []
    for place, item in enumerate(design.puzzle):
        if not item.entry and item.found:
            item = _with_entry(item, _proven(item.found, item, progress))
        elif not item.entry:
            index = (design.number or 1) - 1
            item = _with_entry(item, make_entry(kind_of(item), making_of(item), _seed_of(design, place), index))
        puzzles.append(item)
    return replace(design, puzzle=tuple(puzzles))


def edition(design: Design, progress: Progress) -> Iterator[Design]:
    """A settled design for each sheet of an opened edition. No two have the same puzzle or the same board."""
    count, entries_by_item = design.count or 1, []
    for place, item in enumerate(design.puzzle):
        with progress("Puzzles", count) as advance:
            if item.found:
                proofs = (_proven(one, item, progress) for one in (item.found, *item.following))
                entries_by_item.append(list(counting(proofs, advance)))
                continue
            kind = kind_of(item)
            with open_pack(kind, [kind.settle(making_of(item))] * count, _seed_of(design, place)) as pack:
                entries_by_item.append(list(counting(pack.entries(), advance)))
    for number, entries in enumerate(zip(*entries_by_item, strict=True), 1):
        puzzles = tuple(_with_entry(*pair) for pair in zip(design.puzzle, entries, strict=True))
        yield replace(design, puzzle=puzzles, number=number, art_seed=_branch(design.board_seed, number - 1))


def _proven(found: Unproven, item: Puzzle, progress: Progress) -> Entry:
    """A puzzle with no answer is never drawn; one that may have several, only if that is allowed."""
    with by_share(progress, "Proof") as spent:
        entry = found.prove(spent)
    verdict = entry.outcome.verdict
    if verdict == "unique" or (item.allow_ambiguous and verdict != "none"):
        return entry
    advice = list(entry.outcome.notes)
    if verdict != "none":
        advice.append("See it with `etchlink solve`, or add --allow-ambiguous to draw it all the same.")
    way_out = " ".join(advice) or "Check its clues."
    raise UnmetError(f"{_origin(item)}: The puzzle {entry.verdict_in_words()}.\n{way_out}")


def _not_unrouted(cause: str) -> InputError:
    return InputError(
        f"An unrouted board is for one Numberlink, but {cause}. Leave out --unrouted and --layout unrouted."
    )


def _with_entry(item: Puzzle, entry: Entry) -> Puzzle:
    return replace(item, entry=entry.kind.with_message(entry, item.message) if item.message else entry, following=())


def _origin(item: Puzzle) -> str:
    return "The design" if item.source is None else source_name(item.source)


def _seed_of(design: Design, place: int) -> int:
    own = design.puzzle[place].seed
    return _branch(design.seed or 0, place) if own is None else own


def _branch(seed: int, place: int) -> int:
    """The seed itself for the first of several, and one of its own for each of the others."""
    return Chance("branch", seed, place).below(1_000_000) if place else seed


def _usual_seed(design: Design, puzzles: Sequence[Puzzle]) -> int:
    """A fresh seed if a puzzle is to be made. One that is read gets a fixed seed, by its place in its source."""
    if any(not item.found and item.seed is None for item in puzzles):
        return fresh_seed()
    if not puzzles or not (found := puzzles[0].found):
        return design.preset.seed
    if found.seed is None:
        return _branch(design.preset.seed, (puzzles[0].index or 1) - 1)
    return _branch(parse_seed(found.seed), found.index or 0)
