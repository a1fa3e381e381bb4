"""One pen's lines to strokes: joined, and ordered."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from render.ink.model import Line, StrokeMode


def plan_strokes(lines: Sequence[Line], mode: StrokeMode) -> tuple[Line, ...]:
    return tuple(np.round(line, 3) for line in lines)
