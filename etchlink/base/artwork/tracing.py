"""From pixels to areas of one tone. Here a darkness runs from 0, which is bare paper, to 255.

ground  what the drawing lies on: paper, a plain colour, or nothing
cut     the darkness at which one tone gives way to the next
band    the polygons between two cuts
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise, product
from typing import Any

import contourpy
import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter, ImageOps
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from etchlink.base.artwork.model import MAX_POINTS, TOO_MANY_POINTS, Area, Artwork
from etchlink.base.artwork.paths import Picture, Run
from etchlink.base.artwork.regions import is_tangled, lines_of, polygons_of
from etchlink.base.artwork.svg import has_clear_ground
from etchlink.errors import InputError

Pixels = NDArray[Any]

WHITE, BLACK = 13, 220
"""Lighter than the first is bare paper. Darker than the second is solid, as printers' black, #231F20, should be."""
PHOTOGRAPH_SIDE = 280
"""In pixels. Hatch shows no finer detail."""
PHOTOGRAPH_TONES = 6


def traced(picture: Picture, as_outline: bool) -> Artwork:
    """The areas and lines of a picture. For an outline, all its ink is one tone."""
    lines = []
    if picture.lines_seen:
        near_lines = _around(np.maximum, np.asarray(picture.lines_seen), 1)
        lines = [piece for run in picture.runs if run.is_line for piece in _seen_pieces(run, near_lines)]
    is_photograph = picture.is_raster and not as_outline and _is_photograph(picture.image)
    # Mitres at corners with no width make GEOS divide by zero, harmlessly.
    with np.errstate(all="ignore"):
        areas = _photograph(picture.image) if is_photograph else _flat(picture, lines, as_outline)
    if not areas and not lines:
        raise InputError(" ".join(["It has no visible shapes or lines to draw.", *picture.notes]))
    spines = _spines(picture, areas) if as_outline else []
    return Artwork(tuple(areas), tuple(lines), tuple(picture.notes), tuple(spines), is_photograph).on_grid()


def _small(image: Image.Image, side: int) -> Image.Image:
    """The image with ``side`` pixels on its longer side.

    A dithered one is blurred first, so that its dots blend into the shades that they stand for.
    """
    is_dot = np.abs(np.diff(_darkness(image), n=2)) > 128  # far darker or lighter than the pixels to either side
    if is_dot.sum() > max(0.3 * is_dot.size, 3_000):
        image = image.filter(ImageFilter.GaussianBlur(1.5))
    width, height = (math.ceil(length * side / max(image.size)) for length in image.size)
    return image.resize((width, height), Image.Resampling.HAMMING)


def _is_photograph(image: Image.Image) -> bool:
    """Whether the image is a photograph rather than a logo.

    A logo is a few shapes on a ground, with sharp edges. It may have grain or many shades, but not both.
    """
    # An icon is not enlarged, since its edges would become shades.
    dark = _darkness(_small(image, min(max(image.size), PHOTOGRAPH_SIDE)))
    counts, contrast = np.bincount(dark.ravel()), _contrast(dark)
    # The subject is all that differs from the commonest shade. Grain is slight contrast with no edge near it.
    subject = np.abs(dark - counts.argmax()) > 8
    grain = subject & (contrast > 4) & (_around(np.maximum, contrast, 1) < 60)
    # These count the subject's smooth pixels in each of 32 shades, from the rarest shade to the commonest.
    shades = np.sort(np.bincount(dark[subject & (contrast < 30)] // 8))
    # The share that has grain, times the share that is not of the six commonest shades.
    is_shaded = grain.sum() * shades[:-6].sum() > 0.05 * subject.sum() * shades.sum()
    # A blurred photograph has no ground of one shade, and no sharp edge.
    is_blurred = counts.max() < 0.15 * dark.size and np.percentile(contrast, 99.8) < 0.42 * np.ptp(dark)
    # A night sky has many stars. A star is a light speck with nothing but ground in the ring three pixels away.
    ring = [np.roll(subject, step, (0, 1)) for step in product(range(-3, 4), repeat=2) if 3 in np.abs(step)]
    stars = subject & (dark < np.median(dark)) & ~np.any(ring, axis=0)
    return bool(is_shaded or is_blurred or stars.sum() > max(0.03 * subject.sum(), 100))


def _photograph(image: Image.Image) -> list[Area]:
    """A photograph as areas of a few evenly spaced tones, which cover all of it that is not transparent."""
    grey, alpha = _small(image, PHOTOGRAPH_SIDE).split()
    subject = alpha.point(lambda opacity: 255 if opacity >= 128 else 0)
    # A few tones of hatch need all the contrast that there is, and the features need more than their share.
    grey = grey.filter(ImageFilter.UnsharpMask(radius=9, percent=70, threshold=0))
    grey = Image.blend(ImageOps.autocontrast(grey, cutoff=1, mask=subject), ImageOps.equalize(grey, subject), 0.3)
    # Even white gets a darkness of 1, which is past the first cut, so only what is transparent is left out.
    dark = np.where(np.asarray(subject), 256 - np.asarray(grey, np.int16), 0)
    cuts = [0.5 + 256 * tone / PHOTOGRAPH_TONES for tone in range(PHOTOGRAPH_TONES)]
    scale = image.width / grey.width
    return [
        Area(shapely.transform(part, lambda points: points * scale), round((tone + 0.5) / PHOTOGRAPH_TONES, 2))
        for tone, band in enumerate(_bands(dark, cuts))
        for polygon in band
        for part in polygons_of(polygon.simplify(0.4))
    ]


def _flat(picture: Picture, lines: list[LineString], as_outline: bool) -> list[Area]:
    """A picture of flat colours, such as a logo, as an area for each patch of one tone."""
    dark = _ink(picture, lines, as_outline)
    tones = _tones(dark, apart=20 if picture.is_raster else 6)
    cuts = [(lighter + darker) / 2 for lighter, darker in pairwise(tones)]
    if as_outline:
        tones, cuts = [0, 255], cuts[:1]
    # Where no pixel is a blend, a slanting edge is a flight of stairs.
    is_jagged = picture.is_raster and np.count_nonzero(np.bincount(dark.ravel())) <= len(tones)
    error = 1 if is_jagged else 0.33  # in pixels
    areas = [
        Area(part, 1 if tone >= BLACK else round(tone / 255, 2))
        for tone, band in zip(tones[1:], _bands(dark, cuts), strict=False)
        for polygon in band
        for part in polygons_of(_sharpened(polygon, error))
    ]
    return _on_own_curves(areas, picture.runs)


def _ink(picture: Picture, lines: list[LineString], as_outline: bool) -> Pixels:
    """The darkness that each pixel of a flat picture is to have."""
    dark, (grey, alpha) = _darkness(picture.image), map(np.asarray, picture.image.split())
    if has_clear_ground(picture.image):
        white = np.where(grey > 255 - WHITE, alpha, 0).astype(np.int16)
        return np.maximum(dark, _standing_free(white, dark, lines)) if white.any() else dark
    # The ground is the usual darkness along the four borders.
    ground = int(np.median([*dark[0], *dark[-1], *dark[:, 0], *dark[:, -1]])) if picture.is_raster else 0
    # A scan's paper is not quite white. An outline is whatever differs from its ground, be that light or dark.
    if ground < 50:
        return np.where(dark < ground + WHITE, 0, dark) if ground else dark
    return np.abs(dark - ground) if as_outline else dark


def _standing_free(white: Pixels, dark: Pixels, lines: list[LineString]) -> Pixels:
    """The ``white`` pixels that are part of the drawing, and so are to be inked.

    White on a transparent ground is, unless it lies against ink or a line: then it is a hole, or a card behind the ink.
    """
    near_ink, free = _around(np.maximum, dark >= WHITE, 3), Image.new("1", white.shape[::-1])
    (pieces,) = _bands(white, cuts=[WHITE])
    for piece in pieces:
        is_against_ink = any(_at(near_ink, ring).mean() > 0.1 for ring in shapely.get_rings(piece))
        if not is_against_ink and not shapely.dwithin(piece, lines, 3).any():
            ImageDraw.Draw(free).polygon(list(piece.exterior.coords), fill=1)
    return np.where(_around(np.maximum, np.asarray(free), 2), white, 0)


def _tones(dark: Pixels, apart: int) -> list[int]:
    """The picture's tones, lightest first: that of the paper, that of each flat colour, and a few for each gradient.

    Colours that are not so far ``apart`` are taken for one, since the noise of a JPEG would mix them.
    """
    # Only pixels away from an edge are counted. The counts run a little past 255, so that each has neighbours.
    counts = np.bincount(dark[_contrast(dark) <= 6], minlength=260)
    few = dark.size // 20_000 + 8
    # A drawing of hairlines has no ink away from an edge.
    counts[dark.max()] += few
    tones: list[int] = []
    for tone in np.argsort(-counts[:256], kind="stable").tolist():
        # The commonest come first. A flat colour is far commoner than the shades beside it, and a gradient's are not.
        is_flat = counts[tone] > few + 5 * (counts[tone - 4] + counts[tone + 4])
        least_step = apart if is_flat else 45
        if tone >= WHITE and counts[tone] >= few and all(abs(tone - old) > least_step for old in tones):
            tones.append(tone)
    return [0, *sorted(tones)]


def _bands(dark: Pixels, cuts: Sequence[float]) -> list[list[Polygon]]:
    """For each cut, where the picture is darker than that but not than the next.

    The pixels on the edge between two flat colours are a blend of both. Every cut between the two is made where they
    are half and half, so that the edge lies true to a fraction of a pixel and has no fringe of other tones.
    """
    dark = np.pad(dark, 1)
    low, high = _around(np.minimum, dark, 2), _around(np.maximum, dark, 2)
    # At an edge, most of the change across five pixels is within three. A slight change may be a JPEG's noise.
    is_edge = (_around(np.maximum, _contrast(dark), 2) * 5 > (high - low) * 3) & (high - low > 32)
    # The odd fractions keep a pixel from lying just on a cut.
    past_half_way = dark - (low + high) / np.float32(2) - 0.01
    smooth = _around(np.add, dark, 2) / np.float32(81) + 0.001  # two sums of nine pixels each
    # A depth is how far past its cut a pixel is, and no pixel is past the end of the last band.
    depths = [np.where(is_edge & (low < cut) & (cut < high), past_half_way, smooth - cut) for cut in cuts]
    depths.append(np.full(1, -255, np.float32))
    return [_polygons(np.minimum(depth, -deeper)) for depth, deeper in pairwise(depths)]


def _polygons(depth: Pixels) -> list[Polygon]:
    """The polygons in which ``depth`` is positive, less specks and slivers. It is padded by a pixel all round."""
    found: Any = contourpy.contour_generator(z=depth, fill_type="OuterOffset").filled(0, np.inf)
    outlines, ring_starts = found  # for each polygon: all its points, and where each of its rings starts
    if sum(map(len, outlines)) > 5 * MAX_POINTS:
        raise InputError(TOO_MANY_POINTS)
    polygons = []
    for points, starts in zip(outlines, ring_starts, strict=True):
        shell, *holes = map(Polygon, np.split(points - 0.5, starts[1:-1]))
        if _is_large(shell):
            polygons.append(Polygon(shell.exterior, [hole.exterior for hole in holes if _is_large(hole)]))
    return polygons


def _is_large(ring: Polygon) -> bool:
    """Whether the ring encloses more than a speck, or a sliver about half a pixel wide."""
    return ring.area > 1 + 0.3 * ring.length


def _sharpened(polygon: Polygon, error: float) -> BaseGeometry:
    """The polygon simplified by up to ``error`` pixels, with the corners back that its pixels cut off.

    Moving an edge inwards closes such a cut, and moving it back with mitres leaves a corner.
    """

    def there_and_back(shape: BaseGeometry, by: float) -> BaseGeometry:
        return shape.buffer(by, join_style="mitre").buffer(-by, join_style="mitre", mitre_limit=4)

    shape = shapely.make_valid(polygon.simplify(error), method="structure")
    shape |= there_and_back(shape, -1.5)
    shape &= there_and_back(shape, 1.5)
    return shape.simplify(error)


def _on_own_curves(areas: list[Area], runs: Sequence[Run]) -> list[Area]:
    """The traced areas, with the exact edges of the SVG's own curves wherever those agree with them.

    The curves cut the page into faces. An area that is made of whole faces is replaced by them.
    """
    # A thick stroke covers the edge of its fill.
    fills = [run for run in runs if run.is_filled and not run.is_thick]
    edges: list[BaseGeometry] = [LineString([*run.points, run.points[0]]) for run in fills]
    strokes = [run for run in runs if run.is_thick]
    if not runs or is_tangled([*edges, *(LineString(run.points) for run in strokes)]):
        return areas
    for run in strokes:
        join: Any = "round" if run.join == "round" else "mitre"
        edges.append(LineString(run.points).buffer(run.stroke_width / 2, join_style=join, mitre_limit=4).boundary)
    faces = shapely.get_parts(shapely.polygonize(lines_of(shapely.union_all(edges))))
    middles, placed = shapely.STRtree(shapely.point_on_surface(faces)), []
    for polygon, darkness in areas:
        exact = shapely.union_all(faces[middles.query(polygon, "contains")])
        agrees = exact.area > 0.7 * polygon.area and (exact ^ polygon).buffer(-0.75, quad_segs=1).is_empty
        placed += [Area(part, darkness) for part in polygons_of(exact if agrees else polygon)]
    return placed


def _seen_pieces(run: Run, seen: Pixels) -> list[LineString]:
    """The stretches of a line that no clip or later shape hides."""
    pieces = []
    for line in lines_of(shapely.clip_by_rect(LineString(run.points), -1, -1, seen.shape[1] + 1, seen.shape[0] + 1)):
        line = line.segmentize(1)
        shows = _at(seen, line)
        # The line is split wherever it goes into sight or out of it, so the pieces show and are hidden by turns.
        by_turns = np.split(shapely.get_coordinates(line), np.flatnonzero(np.diff(shows)) + 1)
        # A hidden line would seem to show for a few pixels wherever it crosses one that does.
        fewest = 1 if run.is_dashed or shows.all() else 10
        shown = by_turns[::2] if shows[0] else by_turns[1::2]
        pieces += [LineString(points) for points in shown if len(points) > fewest]
    return list(shapely.simplify(pieces, 0.001))


def _spines(picture: Picture, areas: list[Area]) -> list[LineString]:
    """The closed thick strokes, as lines, since what they enclose is part of an outline.

    In a picture that has only pixels, a narrow band is taken for such a stroke.
    """
    polygons = [area.polygon for area in areas]
    if picture.is_raster:
        return [LineString(one.exterior) for one in polygons if one.buffer(-max(picture.image.size) / 40).is_empty]
    inked = shapely.union_all(polygons)
    strokes = (LineString(run.points) for run in picture.runs if run.is_thick and not run.is_filled)
    return [stroke for stroke in strokes if stroke.is_closed and inked.covers(stroke)]


def _darkness(image: Image.Image) -> Pixels:
    """The darkness of each pixel of a grey and alpha image, as it shows on white."""
    grey, alpha = (np.asarray(band, np.uint16) for band in image.split())
    return ((255 - grey) * alpha // 255).astype(np.int16)


def _around(join: np.ufunc, pixels: Pixels, reach: int) -> Pixels:
    """For each pixel, ``join`` (the minimum, the maximum or the sum) over the square that reaches so far from it."""
    for _ in range(reach):
        wide = np.pad(pixels, 1, "edge")
        rows = join(join(wide[:-2], wide[1:-1]), wide[2:])
        pixels = join(join(rows[:, :-2], rows[:, 1:-1]), rows[:, 2:])
    return pixels


def _contrast(dark: Pixels) -> Pixels:
    """For each pixel, the darkest less the lightest of it and its eight neighbours."""
    return np.asarray(_around(np.maximum, dark, 1) - _around(np.minimum, dark, 1))


def _at(pixels: Pixels, line: BaseGeometry) -> Pixels:
    """The pixel under each point of the line."""
    columns, rows = shapely.get_coordinates(line).clip(0, np.subtract(pixels.shape[::-1], 1)).astype(int).T
    return np.asarray(pixels[rows, columns])
