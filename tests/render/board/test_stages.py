from itertools import pairwise

import numpy as np
import pytest
import shapely

from render.board.drawing.copper import Copper
from render.board.drawing.stack import board_shapes
from render.board.drawing.stages import Moment, decided_cells, solver_marks, step_at
from render.ink.model import Widths
from tests.render.board.boards import board_of

BOARD = board_of("cyan", 2, 70)
STAGES = [number / 12 for number in range(1, 13)]


def traces_at(progress):
    copper = Copper(BOARD, set(decided_cells(BOARD, progress)))
    return [shapely.LineString(line) for line in copper.plain + copper.rails]


def test_every_stage_adds_to_the_picture_and_takes_no_trace_back():
    for earlier, later in pairwise(shapely.MultiLineString(traces_at(progress)) for progress in STAGES[1:10]):
        assert earlier.length < later.length
        assert later.buffer(0.4 * BOARD.grid.cell).contains(earlier), "a pair is drawn together once it is whole"


@pytest.mark.parametrize("progress", STAGES[:10:3])
def test_every_trace_of_a_stage_starts_where_a_finished_one_does(progress):
    finished = shapely.union_all(shapely.boundary(traces_at(1)))
    assert shapely.dwithin(shapely.boundary(traces_at(progress)), finished, 1e-3).all()


def test_the_solve_spreads_in_clusters_from_several_places():
    from scipy.ndimage import label

    decided = np.zeros((70, 70), bool)
    decided.flat[decided_cells(BOARD, 1 / 6)] = True
    clusters, _ = label(decided)
    assert (np.bincount(clusters.ravel())[1:] > 40).sum() >= 2
    assert (decided[:, 1:] & decided[:, :-1]).sum() / decided.sum() > 0.7


def test_the_ground_is_poured_only_in_the_last_stages():
    def ground(progress):
        shapes = board_shapes(BOARD, Widths.all(0.3), progress)
        return sum(shape.area.area for shape in shapes if shape.tone == BOARD.style.tones.faint)

    assert ground(0.75) == 0 < ground(0.97) < ground(1)


def test_each_open_cell_has_a_ring_that_grows_with_its_entropy():
    entropies = BOARD.solution.entropies_after(step_at(BOARD, 0.4))
    assert entropies.keys() == BOARD.solution.decided_at.keys() - decided_cells(BOARD, 0.4)
    [rings] = solver_marks(BOARD, Moment(0.4, entropy=True))
    cells = [BOARD.grid.to_cells(ring[:-1].mean(axis=0)).astype(int) @ (1, 70) for ring in rings.lines]
    widths = np.array([np.ptp(ring[:, 0]) for ring in rings.lines])[np.argsort([entropies[cell] for cell in cells])]
    assert len(widths) == len(entropies) and (np.diff(widths) > -1e-9).all() and widths[0] < widths[-1] / 3


def test_only_the_newest_cells_are_marked():
    [marks] = solver_marks(BOARD, Moment(0.5, since=0.4))
    cells = {BOARD.grid.to_cells(dot[:-1].mean(axis=0)).astype(int) @ (1, 70) for dot in marks.lines}
    assert len(cells) > 50
    assert cells <= set(decided_cells(BOARD, 0.5)) - set(decided_cells(BOARD, 0.4))
