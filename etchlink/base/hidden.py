"""Our packages ``render``, ``presets`` and ``wfc`` have names that a user's own script may have too."""

from __future__ import annotations

from importlib.util import find_spec
from pathlib import Path

from etchlink.errors import InputError


class HiddenError(InputError, ImportError):
    """Another module is found in place of one of ours."""


def check_not_hidden() -> None:
    """Raise if Python would import a file of the user's in place of one of our packages.

    It looks for each package without importing it, which would run the user's script.
    """
    home = Path(__file__).resolve().parents[2]  # the folder that holds ``etchlink`` and the other three
    for name in ("render", "presets", "wfc"):
        spec = find_spec(name)
        if spec and spec.origin and Path(spec.origin).resolve().parent != home / name:
            raise HiddenError(
                f"{spec.origin} hides Etchlink's own package {name}, which it needs to draw. Rename that file."
            )
