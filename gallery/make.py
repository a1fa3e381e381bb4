"""Remakes the gallery and its page from the command line, as a user would: ``make gallery``."""

from __future__ import annotations

import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from PIL import Image

HERE = Path(__file__).parent
POSTER_SEEDS = {"cyan": 3, "lime": 1, "amber": 3, "violet": 4, "copper": 5}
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
    *(_poster("Posters", f"poster-{name}", f"{name} --seed {seed}") for name, seed in POSTER_SEEDS.items()),
    Exhibit(
        "For a printer and pencil, with its answer",
        "etchlink poster --seed 3 --light --dpi 110 -o light.png",
        ("light.png", "light-answer.png"),
    ),
    _poster("Train Tracks and Queens", "tracks", "amber --puzzle tracks --seed 6"),
    _poster("Train Tracks and Queens", "queens", "--puzzle queens --size 9 --seed 7"),
    Exhibit(
        "Close up: a crop 100 mm wide",
        "etchlink poster --seed 3 --answer none --dpi 305 -o crop.png",
        ("crop.png",),
        (1680, 3120, 2880, 4020),
    ),
    *(
        Exhibit("Boards", f"etchlink board {name} --dpi 120 -o board-{name}.png", (f"board-{name}.png",))
        for name in POSTER_SEEDS
    ),
    Exhibit(
        "The five stages of a solve",
        "etchlink frames cyan --format png --dpi 75 -o stages",
        tuple(f"stages/frame-000{number}.png" for number in range(1, 6)),
    ),
    Exhibit("An animation", "etchlink frames lime --count 24 -o solve.gif", ("solve.gif",)),
    Exhibit(
        "A book",
        "etchlink book --count 6 --ramp --size 10 --per-page 2 --dark-cover --seed 1 -o book.pdf",
        ("book.pdf",),
    ),
)


def make(exhibit: Exhibit, folder: Path) -> None:
    """Run the exhibit's command in a scratch folder, and put what is kept into ``folder``."""
    with tempfile.TemporaryDirectory() as scratch:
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
