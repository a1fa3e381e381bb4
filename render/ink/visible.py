"""A stack of shapes to the ink that can be seen.

Ink is tagged here with its shape's level. ``nibs``, ``breadths`` and ``spans`` have an entry for each level: the width
of its pen, how wide its lines look, and how far their outermost passes lie from their centres.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

import numpy as np
import shapely

from etchlink.errors import InputError
from render.ink.cover import Cover
from render.ink.gaps import Precedence, gap_beside
from render.ink.hatch import hatch_lines
from render.ink.model import Layer, Line, Shape, Widths
from render.ink.nearby import coinciding
from render.ink.overlap import once
from render.ink.paths import FURTHEST, SAME, Floats, Geometries, Ints, Mask, Paths, as_line, box_tree, marked
from render.ink.solid import disc
from render.ink.wide import half_spans, lengthened, thicken

_DECORATION = ("art", "lettering")
_LEEWAY = 0.01
"""Millimetres more that a wide line's end keeps from another pen, so that its cap is not cut again."""


def visible_lines(
    shapes: Sequence[Shape], widths: Widths, pens: Callable[[str], int] = lambda job: 1, beneath: Sequence[Layer] = ()
) -> dict[str, list[Line]]:
    """The ink of each job that has any, in the order in which the stack first names the jobs.

    ``pens`` gives the number of the pen that does a job. Each pen keeps a gap from the others, and from the other
    pens' ink that lies ``beneath``, on the sheet already.
    """
    for width in widths:
        if not 0 < width < math.inf:
            raise InputError(f"The pen width must be above zero, not {width}.")
    if not shapes:
        return {}
    nibs = np.array([widths.of(shape.pen) for shape in shapes], float)
    breadths = np.array([shape.width for shape in shapes], float)
    spans = half_spans(breadths, nibs)
    thin, centres, cover = _unhidden(shapes, nibs, spans)

    precedence = _precedence(shapes, nibs, pens, beneath)
    if len(set(precedence.pens.tolist())) == 1:
        thick = _wide_ink(centres, breadths, cover, nibs)
    else:
        gap = gap_beside(max(widths))
        drawn = _drawn_nearby(beneath, len(shapes), Paths.joined([thin, centres]), max(breadths) + max(widths))
        # A wide line first gives way as a whole, so that it keeps its round ends and stays one stroke.
        # What others must avoid of it is all within its half span of a centre line that is shortened by as much.
        # Those shortened lines come last, and only they have the half span added to what is spared beside them.
        ink = Paths.joined([centres, thin, drawn, lengthened(centres, -spans)])
        spare = np.append(np.zeros(len(ink) - len(centres)), spans[centres.tags]) + gap + _LEEWAY
        pieces = precedence.cleared(ink, yielding=np.arange(len(ink)) < len(centres), spare=spare)
        thick = _wide_ink(pieces.retagged(ink.tags), breadths, cover, nibs)
        # Then every pass and every thin line gives way by itself.
        ink = Paths.joined([thin, thick, drawn])
        pieces = precedence.cleared(ink, yielding=ink.tags < len(shapes), spare=np.full(len(ink), gap))
        is_thin, pieces = pieces.tags < len(thin), pieces.retagged(ink.tags)
        thin, thick = pieces.where(is_thin), pieces.where(~is_thin)

    # From here on, the tag is the number of the job.
    jobs = list(dict.fromkeys(shape.pen for shape in shapes))
    job_at = np.array([jobs.index(shape.pen) for shape in shapes], np.intp)
    ink = Paths.joined([once(thin.retagged(job_at)), thick.retagged(job_at)])
    return {job: found for number, job in enumerate(jobs) if (found := ink.where(ink.tags == number).lines())}


def _unhidden(shapes: Sequence[Shape], nibs: Floats, spans: Floats) -> tuple[Paths, Paths, Cover]:
    """The lines of one pass that no area hides, the same for the centres of wider lines, and the areas as a cover."""
    polygons, levels = _polygons(shapes)
    rings = Paths.of_rings(polygons)
    hatch = _hatch(shapes, rings, levels, nibs)
    outlined = np.array([shape.outline for shape in shapes], bool)
    cover = _cover(shapes, polygons, levels, outlined)
    outlines = rings.retagged(levels).where(outlined[levels[rings.tags]])

    line_levels = np.repeat(np.arange(len(shapes)), [len(shape.lines) for shape in shapes])
    lines = Paths.of_lines([line for shape in shapes for line in shape.lines], line_levels)
    wide = spans[lines.tags] > 0
    dotted = wide & (lines.lengths < nibs[lines.tags] / 3)
    thin = Paths.joined([outlines, lines.where(~wide), _discs(lines.where(dotted), spans, nibs), hatch])
    overshoots = np.where([shape.overshoot for shape in shapes], spans, 0)
    centres = lengthened(lines.where(wide & ~dotted), overshoots)
    return _clip(thin, cover, nibs, hatch_count=len(hatch)), _clip(centres, cover, nibs), cover


def _precedence(
    shapes: Sequence[Shape], nibs: Floats, pens: Callable[[str], int], beneath: Sequence[Layer]
) -> Precedence:
    """Rank the shapes, and then the layers ``beneath``, by which gives way to which.

    What is behind gives way. But a puzzle never gives way to its decoration, nor does ink already on the sheet.
    """
    numbers = {job: pens(job) for job in dict.fromkeys(shape.pen for shape in shapes)}
    count = len(shapes)
    ranks = [level if shape.pen in _DECORATION else count + level for level, shape in enumerate(shapes)]
    return Precedence(
        np.array([numbers[shape.pen] for shape in shapes] + [layer.number for layer in beneath], np.intp),
        np.append(nibs, [layer.pen.width for layer in beneath]),
        np.array(ranks + [2 * count] * len(beneath), np.intp),
    )


def _drawn_nearby(beneath: Sequence[Layer], first_tag: int, ink: Paths, reach: float) -> Paths:
    """The strokes of those layers that may come near the ink, tagged by layer from ``first_tag`` up."""
    if not beneath or not len(ink):
        return Paths.joined([])
    tags = np.repeat(np.arange(len(beneath)), [len(layer.strokes) for layer in beneath]) + first_tag
    drawn = Paths.of_lines([stroke for layer in beneath for stroke in layer.strokes], tags)
    reach += max(layer.pen.width for layer in beneath)
    near, _ = box_tree(ink.bounds.T, reach).query(shapely.box(*drawn.bounds))
    return drawn.where(marked(len(drawn), near))


def _polygons(shapes: Sequence[Shape]) -> tuple[Geometries, Ints]:
    """Every polygon of every area, and its shape's level in the stack."""
    parts, levels = np.array([shape.area for shape in shapes], object), np.arange(len(shapes))
    # The types above POLYGON are collections, which may hold further collections.
    while (shapely.get_type_id(parts) > shapely.GeometryType.POLYGON).any():
        parts, whole = shapely.get_parts(parts, return_index=True)
        levels = levels[whole]
    real = (shapely.get_type_id(parts) == shapely.GeometryType.POLYGON) & ~shapely.is_empty(parts)
    return parts[real], levels[real]


def _hatch(shapes: Sequence[Shape], rings: Paths, levels: Ints, nibs: Floats) -> Paths:
    """The hatch lines of every shape that has a tone. ``levels`` gives the level for each tag of the ``rings``."""
    jobs = []
    for hatch, nib in dict.fromkeys((hatch, nibs[level]) for level, shape in enumerate(shapes) for hatch in shape.tone):
        has_it = np.array([hatch in shape.tone for shape in shapes]) & (nibs == nib)
        jobs.append((rings.where(has_it[levels[rings.tags]]), hatch, nib))
    return hatch_lines(jobs).retagged(levels)


def _cover(shapes: Sequence[Shape], polygons: Geometries, levels: Ints, outlined: Mask) -> Cover:
    """The polygons as they hide ink: each is grown by its shape's gap."""
    gaps = np.array([shape.gap for shape in shapes], float)[levels]
    if not (gaps <= FURTHEST).all():
        raise InputError(f"A gap of {gaps.max():g} mm cannot be drawn. Check the gaps in the preset.")
    cleared = gaps > 0
    grown = polygons.copy()
    grown[cleared] = shapely.buffer(polygons[cleared], gaps[cleared], quad_segs=4)
    grown, source = shapely.get_parts(grown, return_index=True)
    return Cover(grown, levels[source], (outlined[levels] & ~cleared)[source])


def _discs(dots: Paths, radii: Floats, nibs: Floats) -> Paths:
    """A solid disc for each wide dot, since a dot has no length for passes to follow."""
    unit_circle = shapely.get_coordinates(shapely.Point(0, 0).buffer(1, quad_segs=4))
    lines = [
        disc(unit_circle * radii[level], nibs[level]) + spot
        for spot, level in zip(as_line(dots.points[dots.first]), dots.tags, strict=True)
    ]
    return Paths.of_lines(lines, dots.tags)


def _clip(ink: Paths, cover: Cover, nibs: Floats, hatch_count: int = 0) -> Paths:
    """The visible pieces, without specks that are shorter than the pen is wide.

    A line that is still whole is no speck, however short, unless it is hatch. The last ``hatch_count`` paths are hatch.
    """
    if not len(ink):
        return ink
    ink, hidden = cover.split(ink)
    pieces = ink.numbered().pieces(~hidden)
    source = pieces.tags
    is_whole = (source < len(ink) - hatch_count) & (pieces.lengths > ink.lengths[source] - SAME)
    kept = is_whole | (pieces.lengths >= nibs[ink.tags[source]])
    # Nor is a piece a speck if it carries another on, as hatch does across the corner of a tile.
    for ends in coinciding(np.append(pieces.points[pieces.first], pieces.points[pieces.last])):
        kept[ends % len(pieces)] = True  # the pieces' starts come first, and then their stops
    return pieces.retagged(ink.tags).where(kept).straightened()


def _wide_ink(centres: Paths, breadths: Floats, cover: Cover, nibs: Floats) -> Paths:
    """The passes of wide lines. Where one would go under an area in front, its ends are pointed and it is clipped."""
    if not len(centres):
        return centres
    # A row for the lines' starts and one for their stops marks those that stand on the edge of an area, such as a pad.
    joined = np.stack([cover.touches(centres.points[ends], centres.tags) for ends in (centres.first, centres.last)])
    blunt, hidden = cover.split(thicken(centres, breadths, nibs, joined))
    partly_hidden = np.logical_or.reduceat(hidden, blunt.first)
    pointed = thicken(centres.where(partly_hidden), breadths, nibs, joined[:, partly_hidden], pointed=True)
    return Paths.joined([blunt.where(~partly_hidden).straightened(), _clip(pointed, cover, nibs)])
