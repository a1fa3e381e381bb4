"""Which edges to draw twice, because that is quicker than lifting the pen.

A trail must stop at each node with an odd number of ends. Doubling a path between two such nodes saves one lift.
Times are given as the millimetres that the pen would draw in them, for an AxiDraw at its defaults.
"""

from __future__ import annotations

import numpy as np

from render.ink.graph import Graph, spanning_forest
from render.ink.paths import Floats, Ints, Paths, in_order, least_in_runs, marked, run_numbers
from render.ink.trails import any_trails

LIFT = 20.0
"""Raising the pen, a short hop, and lowering it."""
_STOP = 3.3
"""Braking to a halt and getting back to speed."""
_CORNERING = 0.0154
"""Acceleration times junction deviation, over the squared drawing speed."""


def doubled_edges(graph: Graph, share: float) -> Ints:
    """The edges to draw twice, which make up at most ``share`` of the ink."""
    lengths = graph.totals(graph.ink.step_lengths)
    costs = (lengths + graph.totals(_corner_costs(graph.ink))).round(6)
    odd = np.bincount(graph.node) % 2 == 1
    a, b = graph.node[::2], graph.node[1::2]
    # Only an edge that is quicker than a lift is worth doubling. The cheapest of those make a forest to choose from.
    cheap = np.flatnonzero(costs < LIFT)
    cheap = cheap[in_order(costs[cheap])]
    in_forest, tree = spanning_forest(len(odd), a[cheap], b[cheap])
    # A doubled path runs between two odd nodes, so a tree with fewer has nothing to gain.
    odd_nodes_in_tree = np.bincount(tree, weights=odd)
    forest = cheap[in_forest & (odd_nodes_in_tree[tree[a[cheap]]] > 1)]
    doubled = forest[_best_in_forest(odd.tolist(), a[forest], b[forest], costs[forest].tolist())]
    return _worthwhile(graph, doubled, lengths, share * float(lengths.sum()))


def _corner_costs(ink: Paths) -> Floats:
    """For each point, the time that the pen loses by slowing down for the turn there."""
    half_turn_cos = np.minimum(np.abs(ink.headings + np.roll(ink.headings, 1)) / 2, 1 - 1e-9)
    share_of_speed = np.sqrt(np.minimum(_CORNERING * half_turn_cos / (1 - half_turn_cos), 1))
    costs: Floats = _STOP * (1 - share_of_speed) ** 2
    costs[ink.first] = 0
    return costs


def _best_in_forest(odd: list[bool], a: Ints, b: Ints, costs: list[float]) -> list[int]:
    """The cheapest choice of edges to double, where each node left odd costs half a lift. Exact, in linear time.

    This is dynamic programming on trees. Leaves are folded into their parents one by one, and for each node:

    odd      becomes whether its subtree, at its cheapest, wants the edge above it doubled
    regret   is how much more the subtree costs if that edge goes the other way
    weakest  is the child whose own edge then flips, or -1 if the pen lifts at the node instead

    A second pass, from the roots down, reads off the choices.
    """
    nodes, ends = len(odd), np.concatenate([a, b])
    # A node keeps the sum of its edges' numbers. Once it is a leaf, that sum is the number of its one edge.
    degree = np.bincount(ends, minlength=nodes).tolist()
    edge_sum = np.bincount(ends, np.tile(np.arange(len(a)), 2), nodes).astype(np.intp).tolist()
    node_sum = (a + b).tolist()  # an edge's sum, less one of its nodes, is the other
    regret, weakest = [LIFT / 2] * nodes, [-1] * nodes
    leaves = [node for node in range(nodes) if degree[node] == 1]
    folded = []
    for leaf in leaves:
        if degree[leaf] == 0:
            continue
        edge = edge_sum[leaf]
        parent = node_sum[edge] - leaf
        gain = (regret[leaf] if odd[leaf] else -regret[leaf]) - costs[edge]
        folded.append((leaf, parent, edge, gain > 0))
        if gain > 0:
            odd[parent] = not odd[parent]
        if abs(gain) < regret[parent]:
            regret[parent], weakest[parent] = abs(gain), leaf
        edge_sum[parent] -= edge
        degree[parent] -= 1
        if degree[parent] == 1:
            leaves.append(parent)

    doubled_above, doubled = [False] * nodes, []
    for leaf, parent, edge, wanted in reversed(folded):
        overruled = weakest[parent] == leaf and doubled_above[parent] != odd[parent]
        if wanted != overruled:
            doubled_above[leaf] = True
            doubled.append(edge)
    return doubled


def _worthwhile(graph: Graph, doubled: Ints, lengths: Floats, allowance: float) -> Ints:
    """Those of the ``doubled`` edges that fit in ``allowance`` millimetres.

    The edges join up into paths, and each path saves one lift whatever its length. So the shortest paths stay.
    """
    entered, begins = any_trails(graph.edges(doubled))
    doubled, path = doubled[entered // 2], run_numbers(begins)
    path_lengths = np.bincount(path, lengths[doubled]).astype(np.float64).round(6)

    # A component with no odd node left still takes one lift, so its longest doubled path saves none.
    degree = np.bincount(np.append(graph.node, graph.edges(doubled).node))
    _, component = spanning_forest(len(degree), graph.node[::2], graph.node[1::2])
    component_of_path = component[graph.node[2 * doubled[begins]]]
    odd_nodes_left = np.bincount(component, weights=degree % 2)
    in_circuit = np.flatnonzero(odd_nodes_left[component_of_path] == 0)
    in_circuit = in_circuit[in_order(component_of_path[in_circuit])]
    longest = in_circuit[least_in_runs(-path_lengths[in_circuit], component_of_path[in_circuit])]
    path_lengths[longest] = np.inf

    order = in_order(path_lengths)
    kept = marked(len(order), order[np.cumsum(path_lengths[order]) <= allowance])
    return doubled[kept[path]]
