"""Every benchmark with its defaults, one after another: ``make bench``."""

import subprocess
import sys

NAMES = "poster pictures studio scale ink solver boards layout numberlink tracks queens book"

for name in NAMES.split():
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"bench.{name}"], check=True)
