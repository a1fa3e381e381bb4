"""``python -m etchlink``."""

from etchlink.cli import main

if __name__ == "__main__":
    main(prog_name="etchlink")
