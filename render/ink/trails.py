"""The fewest trails that draw each edge of a graph once, taking the straightest way on at each node.

end      one end of an edge, numbered as in ``Graph``
mate     the end by which the pen leaves a node after arriving on a given end
passage  one visit to a node: an end and its mate, or a free end
trail    edges that are drawn without a lift; a circuit is a trail that closes
outward  for each end, the heading from its node into its edge
"""

from __future__ import annotations

import numpy as np

from render.ink.graph import Graph, spanning_forest
from render.ink.paths import Ints, Mask, Paths, Points, changes, dot, in_order, marked, spread

_FREE = -1
"""The mate of an end at which a trail stops."""
_NEIGHBOURS = 7
"""How many of a node's ends each is compared with at a time, so that a huge node does not cost its square."""


def trails(graph: Graph) -> Paths:
    """The graph's ink, with each trail as one path."""
    # An edge's second end looks backwards, along the segment before its point.
    outward = graph.ink.headings[graph.point]
    outward[1::2] = -graph.ink.headings[graph.point[1::2] - 1]
    mate = _splice_circuits(graph.node, outward, _straightest_mates(graph.node, outward))
    entered, begins = _follow(mate)
    return graph.ink.stretches(graph.point[entered], graph.point[entered ^ 1]).chained(begins)


def any_trails(graph: Graph) -> tuple[Ints, Mask]:
    """Trails through a graph that has no circuits, with no regard for corners, as ``_follow`` gives them."""
    return _follow(_straightest_mates(graph.node, np.zeros(len(graph.node), np.complex128)))


def _straightest_mates(node: Ints, outward: Points) -> Ints:
    """The mate of each end. At most one end of a node stays free.

    In each round, two ends of a node become mates if each is the other's straightest way on.
    """
    mate = np.full(len(node), _FREE)
    waiting = in_order(node)
    while True:
        waiting = waiting[mate[waiting] == _FREE]
        # Each end that has no mate yet is compared with the next few at its node.
        later = np.searchsorted(node[waiting], node[waiting], side="right") - np.arange(len(waiting)) - 1
        place, skip = spread(np.minimum(later, _NEIGHBOURS))
        if not len(place):
            return mate
        a, b = waiting[place], waiting[place + skip + 1]
        # This ranks the pairs, from 0 for the straightest, with no ties.
        bend = np.argsort(in_order(dot(outward[a], outward[b]).round(6)))
        best = np.full(len(node), len(bend))
        np.minimum.at(best, a, bend)
        np.minimum.at(best, b, bend)
        agreed = (best[a] == bend) & (best[b] == bend)
        mate[a[agreed]], mate[b[agreed]] = b[agreed], a[agreed]


def _splice_circuits(node: Ints, outward: Points, mate: Ints) -> Ints:
    """The mates, changed so that each circuit leads into a trail that it touches, where that adds the least turning."""
    paired = np.flatnonzero(mate > np.arange(len(mate)))
    _, trail = spanning_forest(len(mate) // 2, paired // 2, mate[paired] // 2)
    # All open trails count as one, since splicing two of them would only give two others.
    is_open = marked(len(trail), trail[np.flatnonzero(mate == _FREE) // 2])
    trail = np.where(is_open[trail], len(trail), trail)

    # Each two passages that follow each other at a node could swap mates. Those that add the least turning go first.
    passages = np.flatnonzero(mate < np.arange(len(mate)))
    passages = passages[in_order(node[passages])]
    following = np.flatnonzero(~changes(node[passages]))
    a, b = passages[following - 1], passages[following]
    heading = np.append(outward, 0)  # so that a free end bends by nothing in particular
    a_in, a_out, b_in, b_out = heading[a], heading[mate[a]], heading[b], heading[mate[b]]
    swapped = np.minimum(dot(a_in, b_in) + dot(a_out, b_out), dot(a_in, b_out) + dot(a_out, b_in))
    order = in_order((swapped - dot(a_in, a_out) - dot(b_in, b_out)).round(6))
    a, b = a[order], b[order]
    needed, _ = spanning_forest(len(trail) + 1, trail[a // 2], trail[b // 2])

    # The mate of a free end is -1, so one spare place at the end of the list takes what is written for it.
    mates, headings = [*mate.tolist(), _FREE], heading.tolist()
    for one, other in zip(a[needed].tolist(), b[needed].tolist(), strict=True):
        # Either way of swapping mates makes one trail of the two. This takes the way that turns less.
        one_mate, other_mate = mates[one], mates[other]
        if ((headings[one] - headings[one_mate]) * (headings[other] - headings[other_mate]).conjugate()).real > 1e-9:
            other, other_mate = other_mate, other
        mates[one], mates[other], mates[one_mate], mates[other_mate] = other, one, other_mate, one_mate
    return np.array(mates[:-1], np.intp)


def _follow(mate: Ints) -> tuple[Ints, Mask]:
    """The end by which each edge is entered, in drawing order, and which of those begin a trail."""
    mates: list[int] = mate.tolist()
    drawn, entered, beginnings = [False] * (len(mates) // 2), list[int](), []
    # Open trails start from their free ends. Any edge that is left then is on a circuit.
    for end in [*np.flatnonzero(mate == _FREE).tolist(), *range(0, len(mates), 2)]:
        if not drawn[end // 2]:
            beginnings.append(len(entered))
            while end != _FREE and not drawn[end // 2]:
                drawn[end // 2] = True
                entered.append(end)
                end = mates[end ^ 1]
    return np.array(entered, np.intp), marked(len(entered), beginnings)
