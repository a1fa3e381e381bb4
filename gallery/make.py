"""Remakes the gallery and its page from the command line, as a user would: ``make gallery``."""

from __future__ import annotations

import shlex
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from PIL import Image

HERE = Path(__file__).parent
PRINT_SEEDS = {"cyan": 4, "lime": 1, "amber": 5, "violet": 2, "copper": 3}
LOGO = "crest.svg"
COLOURS = 48
"""Line art in a few inks needs no more, and the files come to a third of the size."""


class Exhibit(NamedTuple):
    section: str
    command: str
    files: tuple[str, ...]
    """What the gallery keeps of the command's output."""
    crop: tuple[int, int, int, int] | None = None
    """Left, top, right and bottom in pixels."""


def _poster(section: str, name: str, options: str) -> Exhibit:
    return Exhibit(section, f"etchlink poster {options} --answer none --dpi 110 -o {name}.png", (f"{name}.png",))


EXHIBITS = (
    *(
        _poster("Five prints", f"print-{name}", f"{name} --layout print --seed {seed}")
        for name, seed in PRINT_SEEDS.items()
    ),
    Exhibit(
        "Solve it, and you finish the circuit",
        "etchlink poster amber --layout print --unrouted --seed 11 --dpi 110 -o unrouted.png",
        ("unrouted.png", "unrouted-answer.png"),
    ),
    Exhibit(
        "A gift, with a logo and a hidden message",
        'etchlink poster amber --layout unrouted --shape heart --message "Happy birthday" --title "Forty Today" '
        f"--labels LISBON,2019 --logo {LOGO} --seed 2 --dpi 110 -o gift.png",
        ("gift.png", "gift-answer.png"),
    ),
    Exhibit("Twelve seeds", "etchlink poster --seeds 1-12 --dpi 150 -o seeds.png", ("seeds.png",)),
    _poster("Other layouts", "motherboard", "--layout motherboard --seed 12"),
    _poster("Other layouts", "card", "amber --layout card --seed 9"),
    _poster("Other layouts", "outline", "--outline hexagon --size 8 --paper 297 --qr auto --seed 1"),
    Exhibit(
        "For a printer and pencil, with its answer",
        "etchlink poster --seed 5 --light --dpi 110 -o light.png",
        ("light.png", "light-answer.png"),
    ),
    _poster("Train Tracks and Queens", "tracks", "amber --puzzle tracks --seed 4"),
    _poster("Train Tracks and Queens", "queens", "--puzzle queens --size 9 --seed 2"),
    Exhibit(
        "Close up: a crop 100 mm wide",
        "etchlink board --dpi 305 -o crop.png",
        ("crop.png",),
        (1560, 1560, 2760, 2460),
    ),
    *(
        Exhibit("Boards", f"etchlink board {name} --dpi 120 -o board-{name}.png", (f"board-{name}.png",))
        for name in PRINT_SEEDS
    ),
    Exhibit("The vocabulary of the cyan preset", "etchlink tiles --dpi 120 -o tiles.png", ("tiles.png",)),
    Exhibit(
        "The five stages of a solve",
        "etchlink frames cyan --format png --dpi 75 -o stages",
        tuple(f"stages/frame-000{number}.png" for number in range(1, 6)),
    ),
    Exhibit("An animation", "etchlink frames lime --count 16 -o solve.gif", ("solve.gif",)),
    Exhibit(
        "A book",
        "etchlink book --count 6 --ramp --size 10 --per-page 2 --dark-cover --seed 1 -o book.pdf",
        ("book.pdf",),
    ),
    Exhibit(
        "A worksheet",
        "etchlink book --worksheet --count 1 --size 7 --difficulty easy --seed 1 -o worksheet.pdf",
        ("worksheet.pdf",),
    ),
    Exhibit(
        "A paperback's cover",
        "etchlink book --count 10 --size 7 --paper 6x9in --print-on-demand --dark-cover "
        '--title "Live Wires" --author Etchlink --seed 1 -o paperback.pdf',
        ("paperback-cover.pdf",),
    ),
)


def make(exhibit: Exhibit, folder: Path) -> None:
    """Run the exhibit's command in a scratch folder, and put what is kept into ``folder``."""
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copy(HERE / LOGO, scratch)
        words = shlex.split(exhibit.command)
        subprocess.run([sys.executable, "-m", *words], cwd=scratch, check=True, stdout=subprocess.DEVNULL)
        for name in exhibit.files:
            made, kept = Path(scratch, name), folder / Path(name).name
            if made.suffix == ".png":
                with Image.open(made) as picture:
                    part = picture.convert("RGB").crop(exhibit.crop)
                part.quantize(COLOURS, Image.Quantize.FASTOCTREE).save(kept, optimize=True)
            else:
                kept.write_bytes(made.read_bytes())


def page() -> str:
    lines = ["# Gallery", "", "Each picture is the output of the command under it. `make gallery` remakes them all."]
    for section in dict.fromkeys(exhibit.section for exhibit in EXHIBITS):
        exhibits = [exhibit for exhibit in EXHIBITS if exhibit.section == section]
        names = [Path(name).name for exhibit in exhibits for name in exhibit.files]
        width = {1: "70%", 2: "48%"}.get(len(names), "32%")
        shown = [
            f"[{name}]({name})" if name.endswith(".pdf") else f'<a href="{name}"><img src="{name}" width="{width}"></a>'
            for name in names
        ]
        lines += ["", f"## {section}", "", *shown, "", "```sh", *(exhibit.command for exhibit in exhibits), "```"]
    return "\n".join(lines) + "\n"


def main() -> None:
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda exhibit: make(exhibit, HERE), EXHIBITS))
    (HERE / "README.md").write_text(page(), encoding="utf-8")


if __name__ == "__main__":
    main()
