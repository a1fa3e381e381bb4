"""The solver against enumeration, and against a slow propagator that shares none of its code."""

import math
import random
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from wfc import EAST, WEST, Adjacency, LargeTile, Odds, Offer, Problem, Tile, TilingError, bits, compile_tiles, solve
from wfc.wave import Wave

CLEAR, LEAD, BEND = Tile("clear", (0, 0, 0, 0), turns=1), Tile("lead", (2, 0, 2, 0), turns=2), Tile("b", (2, 2, 0, 0))
TRACES = compile_tiles([CLEAR, LEAD, BEND, Tile("via", (2, 0, 0, 0), 0.3)])
LOOPS = compile_tiles([CLEAR, LEAD, BEND, Tile("via", (2, 0, 0, 0), 0)])
"""A trace can end only where a via is pinned."""


def colouring(weights):
    """Neighbours must differ."""
    everything = (1 << len(weights)) - 1
    return Adjacency(weights, (tuple(everything ^ 1 << state for state in range(len(weights))),) * 4)


def around(problem, cell):
    row, column = divmod(cell, problem.width)
    for side, (y, x) in enumerate([(row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)]):
        yield side, y * problem.width + x if 0 <= y < problem.height and 0 <= x < problem.width else None


def fits(problem, cell, state, options):
    """Whether a state has a partner among the options of each neighbour that has any listed."""
    for side, near in around(problem, cell):
        if near is None:
            if problem.border and not problem.border[side] >> state & 1:
                return False
        elif near in options and not any(problem.adjacency.allowed[side][state] >> o & 1 for o in options[near]):
            return False
    return True


def is_tiling(problem, states):
    options = {cell: [state] for cell, state in enumerate(states)}
    return all(state >= 0 and fits(problem, cell, state, options) for cell, state in enumerate(states))


def slow_options(problem, decided):
    usable = [state for state, weight in enumerate(problem.adjacency.weights) if weight]
    options = {cell: [decided[cell]] if cell in decided else usable for cell in range(problem.width * problem.height)}
    while (fewer := {c: [s for s in options[c] if fits(problem, c, s, options)] for c in options}) != options:
        options = fewer
    return options


def can_be_tiled(problem, chosen):
    cell = len(chosen)
    return cell == problem.width * problem.height or any(
        fits(problem, cell, state, chosen) and can_be_tiled(problem, chosen | {cell: [state]})
        for state in range(len(problem.adjacency.weights))
    )


def closed(table, width, height, **more):
    return Problem(table.adjacency, width, height, table.closed_border(0), **more)


@pytest.mark.parametrize("weights", [(1,), (1e-8, 1, 1e8)], ids=["even", "lopsided"])
def test_it_solves_exactly_the_tiny_grids_that_enumeration_does(weights):
    outcomes = Counter()
    for seed in range(250):
        chance = random.Random(seed)
        tiles = [
            Tile(str(number), tuple(chance.choices(range(4), k=4)), chance.choice(weights), chance.choice([1, 2, 4]))
            for number in range(chance.randint(3, 6))
        ]
        problem = Problem(compile_tiles(tiles, [(2, 3)]).adjacency, chance.randint(1, 4), chance.randint(2, 4))
        possible = can_be_tiled(problem, {})
        outcomes[possible] += 1
        if possible:
            assert is_tiling(problem, solve(problem, seed).states), seed
        else:
            with pytest.raises(TilingError, match=r"row \d, column \d"):
                solve(problem, seed)
    assert min(outcomes[True], outcomes[False]) >= 5


def test_pins_are_joined_against_the_weights():
    """Two vias can be joined only by a trace, which is all but never chosen freely."""
    adjacency = replace(LOOPS.adjacency, weights=tuple(w if s else 1e12 for s, w in enumerate(LOOPS.adjacency.weights)))
    pins = dict.fromkeys((0, 35), LOOPS.named("via"))
    for seed in range(20):
        problem = Problem(adjacency, 6, 6, LOOPS.closed_border(0), pins=pins)
        assert is_tiling(problem, solve(problem, seed).states)


class Told:
    """Weights that keep what they are told. ``odds_for`` is given a cell, and the states that are decided so far."""

    def __init__(self, odds_for):
        self.odds_for, self.decided, self.steps = odds_for, {}, []

    def odds(self, cell):
        return self.odds_for(cell, self.decided)

    def learn(self, domains, decided, laid):
        self.decided |= {cell: domains[cell].bit_length() - 1 for cell in decided}
        self.steps.append((list(decided), laid, dict(self.decided)))
        return range(len(domains))


def test_states_appear_in_proportion_to_their_weights():
    free = Adjacency((1.0,) * 4, ((15,) * 4,) * 4)
    upper, lower = Odds((1.0, 3.0, 0.0, 6.0)), Odds((0.0, 1.0, 4.0, 0.0))
    halves = Told(lambda cell, _: upper if cell < 5000 else lower)
    halves.learn = lambda *_: ()
    states = solve(Problem(free, 100, 100), 1, halves).states
    for half, shares in ((states[:5000], {0: 0.1, 1: 0.3, 3: 0.6}), (states[5000:], {1: 0.2, 2: 0.8})):
        assert {state: count / 5000 for state, count in Counter(half).items()} == pytest.approx(shares, abs=0.025)


def test_a_large_tile_is_drawn_by_weight_beside_the_tiles():
    free = Adjacency((1.0, 0.0, 0.0), ((7,) * 3,) * 4)
    offers = [Offer(weight, lambda cell, state=state: LargeTile({cell: state})) for state, weight in ((1, 2), (2, 5))]
    odds = Odds((3.0, 0.0, 0.0), [*offers, Offer(10, lambda cell: None)])
    weights = Told(lambda *_: odds)
    weights.learn = lambda *_: ()
    states = solve(Problem(free, 70, 70, pins=dict.fromkeys(range(4900), 0b111)), 1, weights).states
    shares = {state: count / 4900 for state, count in Counter(states).items()}
    assert shares == pytest.approx({0: 0.3, 1: 0.2, 2: 0.5}, abs=0.025)


def test_weightless_states_are_equally_likely_where_only_they_are_pinned():
    free = Adjacency((1.0, 0.0, 0.0), ((7,) * 3,) * 4)
    counts = Counter(solve(Problem(free, 40, 25, pins=dict.fromkeys(range(1000), 0b110)), 1).states)
    assert counts == pytest.approx({1: 500, 2: 500}, abs=60)


def shannon(weights):
    return -sum(weight / sum(weights) * math.log2(weight / sum(weights)) for weight in weights if weight)


@pytest.mark.parametrize("seed", range(6))
def test_each_cell_taken_has_the_lowest_entropy_by_a_recount_of_every_cell(seed):
    def weights_of(cell, decided):
        """They differ from cell to cell, and change with every step."""
        chance = random.Random(f"{seed} {cell} {len(decided)}")
        return [chance.uniform(0.1, 1) ** 3 for _ in TRACES.states]

    problem, told = closed(TRACES, 6, 5), Told(lambda cell, decided: Odds(weights_of(cell, decided)))
    solution = solve(problem, seed, told)
    assert len(told.steps) > 10
    for step, ((_, _, before), (decided, _, _)) in enumerate(pairwise(told.steps)):
        options = slow_options(problem, before)
        recount = {
            cell: shannon([weights_of(cell, before)[state] for state in states])
            for cell, states in options.items()
            if len(states) > 1
        }
        assert recount.keys() == set(range(30)) - before.keys()
        assert decided[0] == min(recount, key=recount.get)
        assert solution.entropies_after(step) == pytest.approx(recount, abs=1e-5)


def test_what_the_pins_decide_is_decided_at_step_0():
    upright_lead = TRACES.named("lead") & TRACES.showing(0, 2)
    assert set(solve(closed(TRACES, 1, 3, pins={1: upright_lead}), 1).decided_at.values()) == {0}
    solution = solve(closed(TRACES, 5, 5, pins={12: upright_lead}, masked=frozenset({0})), 1)
    assert [cell for cell, step in solution.decided_at.items() if not step] == [12]
    assert (solution.states[0], sorted(solution.decided_at)) == (-1, list(range(1, 25)))


def test_a_seed_gives_one_solution():
    problem = closed(TRACES, 12, 12)
    assert solve(problem, 5) == solve(problem, 5) != solve(problem, 6)


@pytest.fixture
def reopened(monkeypatch):
    """Each box that is opened again."""
    boxes, reopen = [], Wave.reopen
    monkeypatch.setattr(Wave, "reopen", lambda *args: boxes.append(reopen(*args)) or boxes[-1])
    return boxes


def test_it_recovers_from_many_dead_ends(reopened):
    """Three colours, taken in scattered order, box one another in all the time."""
    problem, sure = Problem(colouring((1.0, 1.0, 1.0)), 30, 30), [Odds((1, 1e-3, 1e-3)), Odds((1e-3, 1, 1e-3))]
    usual = Odds((1, 1, 1))
    for seed in range(12):
        early = {cell: sure[cell % 2] for cell in random.Random(seed).sample(range(900), 60)}
        weights = Told(lambda cell, _, early=early: early.get(cell, usual))
        weights.learn = lambda *_: ()
        solution = solve(problem, seed, weights)
        assert is_tiling(problem, solution.states)
        assert sorted(solution.decided_at) == list(range(900))
    assert len(reopened) >= 20


def test_clashing_pins_are_named_before_any_collapse():
    pins = {4020: TRACES.showing(1, 2), 4021: TRACES.named("clear")}
    with pytest.raises(TilingError, match=r"no tile fits row 41, column 2[12]"):
        Wave(closed(TRACES, 100, 100, pins=pins))


def test_a_walled_in_pin_with_no_way_out_is_named_after_a_bounded_search(reopened):
    """One via cannot be the only end of a trace, but only a search shows that."""
    wall = frozenset(y * 200 + x for y in range(96, 105) for x in range(96, 105) if {x, y} & {96, 104})
    with pytest.raises(TilingError, match=r"no tiles were found.*row (9[89]|10[0-4]), column (9[89]|10[0-4])"):
        solve(closed(LOOPS, 200, 200, masked=wall, pins={100 * 200 + 100: LOOPS.named("via")}), 1)
    assert sum(map(len, reopened)) < 5 * 200 * 200


@pytest.mark.parametrize(
    ("fault", "complaint"),
    [
        ({"width": 0}, "no cells"),
        ({"pins": {9: 1}}, "outside"),
        ({"pins": {-1: 1}}, "outside"),
        ({"pins": {4: 1}, "masked": frozenset({4})}, "row 2, column 2 is masked"),
        ({"pins": {4: 1 << 99}}, "no tile has"),
        ({"pins": {4: 0}}, "no tile fits row 2, column 2"),
    ],
)
def test_a_malformed_problem_is_refused(fault, complaint):
    with pytest.raises(TilingError, match=complaint):
        solve(replace(closed(TRACES, 3, 3), **fault), 1)


def test_reopening_gives_back_every_option_and_changes_nothing_else():
    problem = closed(TRACES, 8, 8, pins={10: TRACES.named("clear")})
    for seed in range(10):
        wave, states = Wave(problem), solve(problem, seed).states
        assert wave.narrow({cell: 1 << state for cell, state in enumerate(states)})
        box = wave.reopen(9, 1)
        assert box == [0, 1, 2, 8, 9, 10, 16, 17, 18]
        kept = {cell: state for cell, state in enumerate(states) if cell not in box or cell == 10}
        assert wave.domains == [sum(1 << s for s in options) for options in slow_options(problem, kept).values()]


def test_a_collapse_that_fails_further_off_is_undone():
    same, swap = (0b01, 0b10), (0b10, 0b01)
    # States 0 and 1 lie above 2 and 3. The top cells must agree and the lower ones differ, which cannot both hold.
    twisted = Adjacency((1.0,) * 4, (
        (0, 0, *same), (*same, *(bits << 2 for bits in swap)), (0b0100, 0b1000, 0, 0),
        (*same, *(bits << 2 for bits in swap)),
    ))  # fmt: skip
    wave = Wave(Problem(twisted, 2, 2))
    assert wave.domains == [0b0011, 0b0011, 0b1100, 0b1100]
    assert not wave.narrow({0: 0b10})
    assert wave.domains == [0b0011, 0b0011, 0b1100, 0b1100]


PINS = compile_tiles([CLEAR, Tile("via", (2, 0, 0, 0)), Tile("pin", (2, 0, 0, 0), weight=0)])
WEST_PIN, EAST_PIN = (next(bits(PINS.named("pin") & PINS.showing(side, 2))) for side in (WEST, EAST))
BOTH_WAYS = {1: WEST_PIN, 2: EAST_PIN}


def names(domains):
    return [{state.tile.name for n, state in enumerate(PINS.states) if domain >> n & 1} for domain in domains]


def test_a_large_tile_binds_its_neighbours_and_outlasts_a_reopening():
    wave = Wave(closed(PINS, 4, 1))
    assert names(wave.domains) == [{"clear", "via"}] * 4, "its pieces never stand alone"
    assert wave.lay(BOTH_WAYS)
    wave.reopen(1, 3)
    assert names(wave.domains) == [{"via"}, {"pin"}, {"pin"}, {"via"}]


def test_a_large_tile_that_does_not_match_changes_nothing():
    for wave in (Wave(closed(PINS, 3, 1)), Wave(closed(PINS, 5, 1, pins={3: PINS.named("clear")}))):
        before = list(wave.domains)
        assert not wave.lay(BOTH_WAYS)
        assert wave.domains == before
