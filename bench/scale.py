"""A board with ten times the cells, at the same cell size: python -m bench.scale"""

from __future__ import annotations

import tempfile
from pathlib import Path

from bench.measure import compile_sources, run


def main() -> None:
    compile_sources()
    with tempfile.TemporaryDirectory() as folder:
        small, large = (
            run("etchlink", "board", "--grid", f"{n}", "--paper", f"{mm}x{mm}", "-o", Path(folder, "b.svg"), repeats=2)
            for n, mm in ((70, 297), (222, 877))
        )
    print(f"70×70 on 297 mm    {small.seconds:6.2f} CPU s {small.megabytes:6.0f} MB")
    print(f"222×222 on 877 mm  {large.seconds:6.2f} CPU s {large.megabytes:6.0f} MB")
    print(f"ratio              {large.seconds / small.seconds:6.2f}")


if __name__ == "__main__":
    main()
