"""Downloads, and the files that the page hands in."""

import io
import json
import tomllib
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

import etchlink
from etchlink.cli import main
from etchlink.design.items import Puzzle
from etchlink.design.model import Design
from etchlink.studio import files
from etchlink.studio.drafts import Asked, read_draft
from render.formats.table import FORMATS
from tests.etchlink.studio.running import LOGO, ROOT, SMALL

GRID = "A...A\nB...B\nC...C\n"

pytestmark = pytest.mark.usefixtures("coarse_art")


def body_of(design, **more):
    return json.dumps({"design": design, **more}).encode()


def read(content, **query):
    return json.loads(files.read_upload(Asked(content, query)).body)


def puzzle_in(content, **query):
    return json.loads(files.read_puzzle(Asked(content, query)).body)


def saved(design):
    return files.save(Asked(body_of(design))).body.decode()


def opened(content, name):
    return json.loads(files.open_upload(Asked(content, {"name": name})).body)


def downloaded(design, **output):
    reply = files.download(Asked(body_of(design, output=output)))
    if reply.file_name.endswith(".zip"):
        archive = zipfile.ZipFile(io.BytesIO(reply.body))
        return [archive.read(name) for name in archive.namelist()]
    return [reply.body]


@pytest.mark.parametrize(
    "output",
    [
        *({"format": name, "answer": "none"} for name in FORMATS),
        {"format": "gcode", "answer": "overlay", "feed": "1200"},
    ],
    ids=str,
)
def test_a_download_has_the_bytes_of_the_command(tmp_path, output):
    design = SMALL | {"paper": "a4", "margin": 20, "pen_width": 1, "title": "Zoë"}
    (file := tmp_path / "design.toml").write_text(saved(design), "utf-8")
    flags = [f"--{name}={value}" for name, value in output.items()]
    result = CliRunner().invoke(main, ["draw", str(file), "--json", "-o", str(tmp_path), *flags])
    assert downloaded(design, **output) == [Path(name).read_bytes() for name in json.loads(result.stdout)["files"]]


def test_our_svg_opens_as_the_design_that_draws_it():
    design = SMALL | {"seed": str(2**63 + 1), "logo": [read(LOGO, key="file", name="logo.svg")]}
    [svg] = downloaded(design)
    # The page's numbers are all floats.
    again = json.loads(json.dumps(opened(svg, "Poster.SVG")["design"]), parse_int=lambda text: int(float(text)))
    assert downloaded(again) == [svg]


def test_an_earlier_releases_svg_opens_with_a_note():
    sample = min(path for path in (ROOT / "tests/samples").rglob("*.svg") if "poster" in path.name)
    opening = opened(sample.read_bytes(), sample.name)
    assert opening["design"]["puzzle"][0]["clues"] and "art here is new" in opening["notes"][0]


def test_a_design_on_the_command_line_brings_the_files_that_it_names(tmp_path):
    (tmp_path / "crest.svg").write_bytes(LOGO)
    (tmp_path / "mine.txt").write_text(GRID)
    text = 'paper = "a5"\npen_width = 0.8\n[[logo]]\nfile = "crest.svg"\n[[puzzle]]\nsource = "mine.txt"'
    (file := tmp_path / "gift.toml").write_text(text)
    etchlink.draw(file).save(tmp_path / "gift.svg")
    assert downloaded(files.open_file(file)["design"]) == [(tmp_path / "gift.svg").read_bytes()]
    with pytest.raises(etchlink.InputError, match="no file may be named"):
        downloaded(opened(text.encode(), "gift.toml")["design"])


def test_a_refused_design_is_saved_as_typed_and_opens_again():
    design = {"margin": "wide", "title": "Zoë", "set": {"dark.art": "#d4af37"}, "puzzle": [{"size": "banana"}]}
    assert opened(saved(design).encode(), "design.toml")["design"] == design


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("titel = 'x'", "did you mean title"),
        ("format = 99", "99"),
        ("text = 3", "text"),
        ("[[logo]]\nfiel = 1", "fiel"),
    ],
)
def test_a_design_that_the_controls_cannot_hold_is_refused(text, words):
    with pytest.raises(etchlink.InputError, match=f"^gift.toml: .*{words}"):
        opened(text.encode(), "gift.toml")


def test_a_message_on_a_puzzle_that_was_read_is_opened_saved_and_downloaded():
    sample = ROOT / "tests/samples/0.2.0/design.toml"
    design = files.open_file(sample)["design"]
    assert tomllib.loads(saved(design))["puzzle"][1]["message"] == "Hi"
    own = SMALL | {"puzzle": design["puzzle"][1:]}
    assert downloaded(own) != downloaded(SMALL | {"puzzle": [{"clues": own["puzzle"][0]["clues"]}]})


def test_paper_on_its_side_opens_as_a_name_and_a_way_up():
    design = opened(saved({"paper": "a4", "landscape": True}).encode(), "design.toml")["design"]
    assert (design["paper"], design["landscape"]) == ("a4", True)


def test_a_zip_is_named_for_all_its_parts():
    reply = files.download(Asked(body_of(SMALL, output={"split_pens": True, "answer": "full"})))
    assert reply.file_name == "numberlink-cyan-1.zip"


def test_a_puzzle_file_tells_how_many_it_holds():
    two = f"{GRID}\nX..X\nY..Y\n".encode("utf-16")
    assert puzzle_in(two, name="mine.txt")["count"] == 2
    assert "X" in json.loads(puzzle_in(two, index="2")["clues"]["packed"])["text"]


@pytest.mark.parametrize(
    ("table", "key", "name", "content"),
    [
        ("design", "preset", "mine.toml", b'extends = "amber"\nveins = false'),
        ("design", "machine", "mine.toml", b'extends = "grbl"'),
        ("design", "outline", "mine.svg", LOGO),
        ("puzzle", "shape", "mine.svg", LOGO),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_upload_travels_as_data(table, key, name, content):
    keys = read(content, key=key, name=name)
    design = keys if table == "design" else {table: [keys]}
    assert not read_draft(body_of(design)).checked_design().files and key in saved(design)


def test_every_key_that_reads_a_file_can_be_uploaded():
    tables = [Design, *(row.items for row in Design.rows().values() if row.items)]
    keys = {name: table for table in tables for name, row in table.rows().items() if row.reads_file}
    assert keys == files._TAKING_FILES | {"source": Puzzle}


def test_no_request_leads_to_a_file(tmp_path):
    (logo := tmp_path / "logo.svg").write_bytes(LOGO)
    (preset := tmp_path / "preset.toml").write_text('extends = "amber"')
    (grid := tmp_path / "grid.txt").write_text(GRID)
    for design in (
        {"logo": [str(logo)]},
        {"outline": str(logo)},
        {"preset": str(preset)},
        {"machine": str(preset)},
        {"puzzle": [{"source": str(grid)}]},
        {"puzzle": [{"shape": str(logo)}]},
    ):
        with pytest.raises(etchlink.InputError, match="no file may be named"):
            downloaded(design)
    with pytest.raises(etchlink.InputError, match="not a built-in preset"):
        read(f"extends = '{preset}'".encode(), key="preset", name="mine.toml")
    with pytest.raises(etchlink.InputError, match="save_design"):
        downloaded(SMALL, save_design=str(tmp_path / "out.toml"))
    read(LOGO, key="file", name=str(tmp_path / "out.svg"))
    assert sorted(tmp_path.iterdir()) == [grid, logo, preset]
