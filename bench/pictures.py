"""What a logo adds to the time of the whole poster command.

python -m bench.pictures [PICTURE ...]
"""

from __future__ import annotations

import sys
import tempfile
from pathlib import Path

import resvg_py

from bench.measure import compile_sources, run

CREST = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
<path fill="#333" fill-rule="evenodd" d="M10 5H90V55Q90 85 50 98Q10 85 10 55Z M50 20a22 22 0 1 0 0.01 0Z"/>
<path fill="#999" d="M50 24L61 57L33 36H67L39 57Z"/>{}</svg>"""
LINES = '<path fill="none" stroke="#000" stroke-width="2" d="M0 60C0 90 20 100 35 100M100 60C100 90 80 100 65 100"/>'


def main() -> None:
    compile_sources()
    with tempfile.TemporaryDirectory() as folder:
        crests = {
            "crest.svg": CREST.format("").encode(),
            "crest-with-lines.svg": CREST.format(LINES).encode(),
            "crest.png": bytes(resvg_py.svg_to_bytes(svg_string=CREST.format(LINES), width=800)),
        }
        for name, content in crests.items():
            Path(folder, name).write_bytes(content)
        pictures = [*map(Path, sys.argv[1:])] or [Path(folder, name) for name in crests]
        poster = ("etchlink", "poster", "--seed", "1", "--layout", "classic", "-o", Path(folder, "poster.svg"))
        commands = [poster, *((*poster, "--logo", picture) for picture in pictures)]
        # They take turns, so that a busy spell of the machine slows them alike.
        rounds = [[run(*command).seconds for command in commands] for _ in range(5)]
    plain, *with_logos = map(min, zip(*rounds, strict=True))
    print(f"{'A3 poster and answer, seed 1':<30}{plain:6.2f} CPU s")
    for picture, seconds in zip(pictures, with_logos, strict=True):
        print(f"{picture.name:<30}{seconds:6.2f}{seconds / plain:6.2f}×")


if __name__ == "__main__":
    main()
