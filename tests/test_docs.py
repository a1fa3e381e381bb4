"""The manual against the product: its examples run, its links lead somewhere, and its references are complete.

A page's examples run in order, in one empty folder:

- In an `sh` block, `etchlink` and `vpype` run in this process and must exit with 0, or with N after `# exits with N`.
- A `python` block shares its names with the page's earlier ones.
- Any other block is written to a file if the text before it ends in "as `NAME`:".
"""

import inspect
import random
import re
import shlex
from contextlib import nullcontext
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import click
import numpy as np
import pytest
import vpype_cli
from click.testing import CliRunner
from PIL import Image

import etchlink
from etchlink import cli
from etchlink.design.building import rows_for
from etchlink.design.model import LAYOUTS, Design
from etchlink.puzzles.kinds import KIND_NAMES
from gallery import deductions
from tests.coarse import coarse_boards

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
OTHER_PROGRAMS = {"axicli", "cd", "git", "lp", "make", "pip", "pipx", "python", "python3", "saxi", "source", "uv"}
OTHER_LIBRARIES = ("vsketch",)
MOST_ITEMS = 2
STALE = "is stale: run python -m gallery.deductions"


def read(path):
    return path.read_text(encoding="utf-8")


def shrunk(text):
    """The page with few puzzles, frames and seeds to a command, but enough for any `--index` in its blocks."""
    code = " ".join(block[2] for block in BLOCK.finditer(text))
    most = max([MOST_ITEMS, *map(int, re.findall(r"(?:--index |index=)(\d+)", code))])
    return re.sub(r"(--count |count=|--seeds 1-)(\d+)", lambda found: f"{found[1]}{min(int(found[2]), most)}", text)


@pytest.fixture
def fixed_seed(monkeypatch):
    """An example without a seed must not cost or prove something else on each run."""
    monkeypatch.setattr(random.SystemRandom, "randrange", lambda *_: 1)


def boards_for(page, code):
    """The README's examples have their true boards, and so has a budget, which a coarse one meets too easily."""
    return nullcontext() if page.name == "README.md" or "minutes" in code else coarse_boards()


def run_command(words, given):
    """The exit status and output of one stage of a pipeline."""
    program, *arguments = words
    if program == "cat":
        return 0, "".join(read(Path(name)) for name in arguments), ""
    commands = {"etchlink": cli.main, "vpype": vpype_cli.cli}
    assert program in commands, f"{program} is neither ours nor one of OTHER_PROGRAMS"
    result = CliRunner().invoke(commands[program], arguments, input=given, catch_exceptions=False)
    return result.exit_code, result.stdout, result.stderr


def run_line(line):
    # To a shell, a # inside a word starts no comment.
    lexer = shlex.shlex(re.sub(r"(^|\s)# .*", "", line), posix=True, punctuation_chars="|>")
    lexer.whitespace_split, lexer.commenters = True, ""
    words, target = list(lexer), None
    if words[-2:-1] in ([">"], [">>"]):
        *words, arrow, target = words
    expected = int(stated[1]) if (stated := re.search(r"# exits with (\d)", line)) else 0
    output = ""
    while words and Path(words[0]).name not in OTHER_PROGRAMS:
        end = words.index("|") if "|" in words else len(words)
        status, output, errors = run_command([Path(words[0]).name, *words[1:end]], output)
        words = words[end + 1 :]
        assert status == (0 if words else expected), f"{line}\n{errors}"
    if target:
        with Path(target).open("a" if arrow == ">>" else "w", encoding="utf-8") as file:
            file.write(output)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_links_lead_somewhere(page, fixed_seed, tmp_path, monkeypatch):
    text, prose = shrunk(read(page)), BLOCK.sub("", read(page))
    assert not re.findall(r"^    (?:etchlink|vpype) .*", prose, re.MULTILINE), "commands belong in an sh block"
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in BLOCK.finditer(text):
        language, code = block.groups()
        if language == "sh":
            for line in code.replace("\\\n", " ").splitlines():
                with boards_for(page, line):
                    run_line(line)
        elif language == "python":
            if all(find_spec(library) for library in OTHER_LIBRARIES if f"import {library}" in code):
                with boards_for(page, code):
                    exec(compile(code, page.name, "exec"), names)
        elif saved := re.search(r"as\s`([\w.-]+)`:\s*\Z", text[: block.start()]):
            Path(saved[1]).write_text(code, encoding="utf-8")
    links = re.findall(r'(?:\]\(|src="|href=")([^)"\s]+)', prose)
    assert [link for link in links if "://" not in link and not leads_somewhere(page, link)] == []


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    if not (anchor and target.exists()):
        return target.exists()
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", read(target)), re.MULTILINE)
    return anchor in {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def sections(page):
    """The text under each heading."""
    parts = re.split(r"^#+ (.*)", read(DOCS / page), flags=re.MULTILINE)
    return {heading.strip("`").lower(): body for heading, body in zip(parts[1::2], parts[2::2], strict=True)}


def flags_of(command):
    options = (parameter for parameter in command.params if isinstance(parameter, click.Option))
    return {flag for option in options for flag in (*option.opts, *option.secondary_opts)}


def flags_in(text):
    return set(re.findall(r"(?<=`)--?[a-z][a-z-]*", text))


@pytest.mark.parametrize("name", cli.main.commands)
def test_the_manual_names_every_command_and_every_flag(name):
    known = flags_in(" ".join(map(read, PAGES)))
    assert f"| `{name}" in read(DOCS / "cli.md").replace(", `", " | `")
    options = (parameter for parameter in cli.main.commands[name].params if isinstance(parameter, click.Option))
    assert [option.opts for option in options if known.isdisjoint([*option.opts, *option.secondary_opts])] == []


def test_the_command_reference_has_no_flag_that_is_not_one():
    flags = {flag for command in cli.main.commands.values() for flag in flags_of(command)}
    assert flags_in(read(DOCS / "cli.md")) <= flags


def test_the_manual_names_every_layout_and_every_key_of_an_item():
    text = read(DOCS / "designs.md")
    tables = {name: row.items for name, row in Design.rows().items() if row.items}
    words = [*LAYOUTS, *(key for kind in tables.values() for key in kind.rows() if key not in rows_for("poster"))]
    assert [word for word in [*words, *(f"[[{name}]]" for name in tables)] if f"`{word}" not in text] == []


@pytest.mark.parametrize("name", etchlink.__all__)
def test_the_api_reference_has_every_name_with_its_members(name):
    value = getattr(etchlink, name)
    assert re.search(rf"`{name}[`(]", read(DOCS / "api.md"))
    members = set() if inspect.isfunction(value) else {key for key in vars(value) if key[0] != "_"}
    about = BLOCK.sub("", sections("api.md").get(name.lower(), ""))
    assert members - set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", about)))) == set()


LIMITS = {
    "Numberlink sides": "etchlink.puzzles.numberlink.options MIN_SIDE MAX_SIDE",
    "Train Tracks sides": "etchlink.puzzles.tracks.kind MIN_SIDE MAX_SIDE",
    "Queens side": "etchlink.puzzles.queens.kind MAX_SIZE",
    "Puzzles in a pack": "etchlink.puzzles.packs MAX_COUNT",
    "Seed": "etchlink.base.values MAX_SEED",
    "Jobs": "etchlink.base.workers MAX_JOBS",
    "Sides of a puzzle that is read": "etchlink.puzzles.model MAX_READ_SIDE",
    "Lines of grids": "etchlink.puzzles.forms MAX_LINES",
    "Cells of a workbook": "etchlink.puzzles.workbook MAX_CELLS",
    "Paper side": "etchlink.base.lengths SHORTEST_SIDE LONGEST_SIDE",
    "Room inside the margins": "etchlink.design.building SMALLEST_FRAME",
    "Pen width": "etchlink.base.lengths FINEST_PEN BROADEST_PEN",
    "Puzzle cell": "etchlink.sheets.page SMALLEST_CELL",
    "Art grid side": "render.board.style MAX_GRID",
    "Items": "etchlink.design.rows MAX_ITEMS",
    "Characters": "etchlink.design.values MAX_TITLE MAX_TEXT MAX_LABEL",
    "Labels": "etchlink.design.values MAX_LABELS",
    "Your picture": "etchlink.base.artwork.model MAX_POINTS",
    "Its pixels": "etchlink.base.artwork.pixels MAX_PIXELS",
    "Painting it": "etchlink.base.artwork.pixels MAX_SECONDS",
    "Logos and outline together": "etchlink.design.building MOST_POINTS",
    "Edition": "etchlink.design.values MAX_EDITION",
    "Mural": "etchlink.design.values MAX_SHEETS",
    "Hatch lines on a sheet": "render.ink.hatch MAX_HATCH_LINES",
    "Passes of the pen in a wide line": "render.ink.wide MAX_PASSES",
    "Seeds on a contact sheet": "etchlink.design.values MAX_SEEDS",
    "Frames": "etchlink.api.frames MAX_FRAMES",
    "Puzzles in a book": "etchlink.design.book MAX_PUZZLES",
    "Gutter": "etchlink.design.book MAX_GUTTER",
    "Lines in a book's PDF": "etchlink.sheets.book.press THINNEST_LINE",
    "Entries in a table": "etchlink.base.schema MOST_ENTRIES",
    "Tile states": "wfc.tiles MAX_STATES",
    "PNG resolution": "render.formats.png MOST_DPI",
    "PNG size": "render.formats.png MOST_PIXELS",
    "Animation's longer side": "render.formats.animation MOST_SIDE",
    "Layers after `--refill`": "render.formats.refills MOST_LAYERS",
    "Margin for `--split-pens`": "etchlink.sheets.finishing NARROWEST_BAND",
}


def test_the_limits_are_those_in_the_code():
    rows = dict(re.findall(r"^\|.*?\| (.*?) \| (.*) \|$", read(DOCS / "limits.md"), re.MULTILINE))
    for what, source in LIMITS.items():
        module, *constants = source.split()
        stated = {float(number) for number in re.findall(r"\d+(?:\.\d+)?", rows[what].replace(",", ""))}
        assert {float(getattr(import_module(module), constant)) for constant in constants} <= stated, what


def test_every_rule_has_an_example_in_its_order():
    rules = [(kind, rule.name) for kind in KIND_NAMES for rule in import_module(f"etchlink.puzzles.{kind}.rules").RULES]
    assert [(example.kind, example.rule) for example in deductions.EXAMPLES] == rules


def test_the_deductions_and_their_pictures_are_not_stale():
    assert read(DOCS / "deductions.md") == deductions.page(), f"deductions.md {STALE}"
    pictures = [DOCS / deductions.picture_name(example) for example in deductions.EXAMPLES]
    assert {path for kind in KIND_NAMES for path in DOCS.glob(f"pictures/{kind}-*.png")} == set(pictures)
    assert sum(path.stat().st_size for path in pictures) < 1_500_000
    for example, path in zip(deductions.EXAMPLES, pictures, strict=True):
        with Image.open(path) as kept:
            old, new = (np.asarray(image.convert("RGB"), np.int16) for image in (kept, deductions.picture(example)))
        # Rasterisers round their edge pixels differently from one processor to another.
        assert old.shape == new.shape and (abs(old - new) > 96).sum() < 20, f"{path.name} {STALE}"
