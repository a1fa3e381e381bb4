"""Filling in a design's puzzles, in two steps.

``opened`` does what is quick: it reads the sources and picks the seed. ``settled`` does the long work of making or
proving each puzzle.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

from etchlink.base.artwork import Artwork
from etchlink.base.chance import Chance, fresh_seed
from etchlink.base.option import by_name, only_given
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
    """The kind of a puzzle: as it was read or made, or else as it is asked for, or else the first of all kinds."""
    return item.known.kind if item.known else kind_named(item.kind or KIND_NAMES[0])


def making_of(item: Puzzle) -> Options:
    """The options for the generator that is to make this puzzle. One that it would ignore is refused as a slip."""
    given = only_given({**item.options, "index": item.index})
    if stray := given.keys() - by_name(MAKING):
        raise InputError(f"--{min(stray)} applies only to a puzzle that is read. Add --from SOURCE, or leave it out.")
    kind = kind_of(item)
    options = check_making(kind, item.options)
    return kind.unrouted(options, item.needs_address) if item.unrouted else options


def read_puzzles(item: Puzzle) -> list[Unproven]:
    """All the puzzles in the item's source or clues, or only the one at its ``index``."""
    if stray := item.options.keys() - by_name(READING):
        raise InputError(f"--{min(stray)} is for making a puzzle, but --from reads one. Leave out one of them.")
    if item.source is None:
        return [from_record(item.clues, item.options)]
    return read_source(item.source, kind_named(item.kind) if item.kind else None, item.options, item.index)


def size_of(item: Puzzle) -> tuple[int, int]:
    """A puzzle's columns and rows, which are known even before it is made."""
    if known := item.known:
        return known.puzzle.width, known.puzzle.height
    size: tuple[int, int] = kind_of(item).settle(making_of(item))["size"]
    return size


def resized(item: Puzzle, side: int) -> Puzzle:
    """The item, to be made anew as a square of that side."""
    return replace(item, entry=None, options=item.options | {"size": (side, side)})


def entry_of(item: Puzzle) -> Entry:
    """The puzzle with its proof, for an item of a settled design."""
    assert item.entry, "the design has not been settled"
    return item.entry


def picture_notes(design: Design) -> list[str]:
    """What was left out of the pictures that give the design's outline, its logos and its puzzles' shapes."""
    pictures = design.outline, *(logo.file for logo in design.logo)
    shapes = (item.options.get("shape") for item in design.puzzle)
    notes = [note for picture in pictures if isinstance(picture, Artwork) for note in picture.left_out]
    return notes + [note for shape in shapes if isinstance(shape, dict) for note in shape.get("left_out", ())]


def opened(design: Design) -> tuple[Design, list[str]]:
    """The design with its sources read and its seed chosen, and notes for the user. This is quick."""
    puzzles = []
    notes = picture_notes(design)
    unrouted = design.unrouted or design.layout == "unrouted"
    needs_address = any(code.url == "auto" for code in design.codes)
    if unrouted and len(design.puzzle) != 1:
        raise _not_unrouted(f"this design has {len(design.puzzle) or 'no'} puzzles")
    for number, item in enumerate(design.puzzle, 1):
        with blaming(f"puzzle[{number}]") if len(design.puzzle) > 1 else nullcontext():
            if not item.known:
                item = _opened_puzzle(item, design, notes)
            if item.message:
                kind_of(item).check_message(item.message)
        if unrouted and not kind_of(item).can_be_unrouted:
            raise _not_unrouted(f"this puzzle is {kind_of(item).title}")
        puzzles.append(replace(item, unrouted=unrouted, needs_address=needs_address))
    if design.seed is None and not design.seeds:
        design = replace(design, seed=_usual_seed(design, puzzles))
    return replace(design, puzzle=tuple(puzzles)), notes


def _opened_puzzle(item: Puzzle, design: Design, notes: list[str]) -> Puzzle:
    """The item with a puzzle read for each of the design's sheets, if it has a source or clues. Adds to ``notes``."""
    if item.source is None and item.clues is None:
        size_of(replace(item, unrouted=False))  # which checks the options for making it
        return item
    found, sheets = read_puzzles(item), design.edition_size or 1
    if len(found) < sheets:
        raise InputError(f"{_origin(item)} gives only {len(found):,} of the {sheets:,} puzzles. Lower --count.")
    if len(found) > 1 and not design.count:
        notes.append(f"{_origin(item)} holds {len(found)} puzzles, and this is the first. --index takes another.")
    first, *following = found[:sheets]
    return replace(item, found=first, following=tuple(following))


def settled(design: Design, progress: Progress = unwatched) -> Design:
    """An opened design with each puzzle made or proven."""
    puzzles = []
    for place, item in enumerate(design.puzzle):
        if item.entry:
            puzzles.append(item)
            continue
        if item.found:
            entry = _proven(item.found, item, progress)
        else:
            entry = make_entry(kind_of(item), making_of(item), _seed_of(design, place), (design.number or 1) - 1)
        puzzles.append(_with_entry(item, entry))
    return replace(design, puzzle=tuple(puzzles))


def edition(design: Design, progress: Progress) -> Iterator[Design]:
    """A settled design for each sheet of an opened edition. No two have the same puzzle or the same board."""
    count = design.count or 1
    entries_by_item = []
    for place, item in enumerate(design.puzzle):
        with progress("Puzzles", count) as advance:
            if item.found:
                proofs = (_proven(found, item, progress) for found in (item.found, *item.following))
                entries_by_item.append(list(counting(proofs, advance)))
            else:
                kind = kind_of(item)
                plan = [kind.settle(making_of(item))] * count
                with open_pack(kind, plan, _seed_of(design, place)) as pack:
                    entries_by_item.append(list(counting(pack.entries(), advance)))
    for index, entries_of_sheet in enumerate(zip(*entries_by_item, strict=True)):
        puzzles = tuple(map(_with_entry, design.puzzle, entries_of_sheet))
        yield replace(design, puzzle=puzzles, number=index + 1, art_seed=_branch(design.board_seed, index))


def _proven(found: Unproven, item: Puzzle, progress: Progress) -> Entry:
    """Prove a puzzle that was read. Refuse one with no answer, or with perhaps several unless ``item`` allows that."""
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
    """The item with its proven puzzle, in which any message has been hidden."""
    if item.message:
        entry = entry.kind.with_message(entry, item.message)
    return replace(item, entry=entry, following=())


def _origin(item: Puzzle) -> str:
    """Where a puzzle was read from, as the start of a message."""
    return "The design" if item.source is None else source_name(item.source)


def _seed_of(design: Design, place: int) -> int:
    """The seed that makes the design's puzzle at this place: its own, or else one derived from the design's."""
    own = design.puzzle[place].seed
    return _branch(design.seed or 0, place) if own is None else own


def _branch(seed: int, place: int) -> int:
    """A seed for the thing at ``place`` among several that share ``seed``. The first, at 0, keeps that seed."""
    return Chance("branch", seed, place).below(1_000_000) if place else seed


def _usual_seed(design: Design, puzzles: Sequence[Puzzle]) -> int:
    """The seed of a design that names none.

    It is fresh if a puzzle is to be made. Otherwise it is fixed, but differs for each puzzle of one source.
    """
    if any(not item.found and item.seed is None for item in puzzles):
        return fresh_seed()
    if not puzzles or not (found := puzzles[0].found):
        return design.preset.seed
    if found.seed is None:
        return _branch(design.preset.seed, (puzzles[0].index or 1) - 1)
    return _branch(parse_seed(found.seed), found.index or 0)
