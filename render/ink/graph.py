"""Lines as a graph, with a node wherever the pen can pass from one line to another without lifting."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from render.ink.nearby import (
    Listing,
    coinciding,
    crossings,
    neighbours,
    segment_squares,
    square_side,
    squares,
    unconnected_neighbours,
)
from render.ink.paths import Floats, Ints, Mask, Paths, dot, in_order, marked, run_numbers, running

TOUCH = 0.005
"""An end this near to a line, in millimetres, lies on it."""


@dataclass(frozen=True)
class Graph:
    """An edge is a stretch of ink from one node to the next.

    Edge ``e`` has the two ends ``2e`` and ``2e + 1``. So ``end // 2`` is an end's edge, and ``end ^ 1`` the far end.
    """

    ink: Paths
    point: Ints
    """For each end, its point of the ink."""
    node: Ints
    """For each end, its node."""

    def edges(self, chosen: Ints) -> Graph:
        """The graph of the chosen edges. An edge that is chosen twice is in it twice."""
        return Graph(self.ink, self.point.reshape(-1, 2)[chosen].ravel(), self.node.reshape(-1, 2)[chosen].ravel())

    def totals(self, by_point: Floats) -> Floats:
        """For each edge, the sum of ``by_point`` over its points, all but the last."""
        at_ends = running(by_point)[self.point]
        return at_ends[1::2] - at_ends[::2]


def spanning_forest(nodes: int, a: Ints, b: Ints) -> tuple[Mask, Ints]:
    """Join up nodes by links, where link ``i`` runs from node ``a[i]`` to node ``b[i]``.

    Returns which links are needed, with earlier ones preferred, and for each node the number of its component: the
    group of nodes that it is joined to. This is Borůvka's method: in each round, every component takes its earliest
    link to another.
    """
    component, chosen, between = np.arange(nodes), np.zeros(len(a), bool), np.arange(len(a))
    # ``between`` keeps the links that still run between two components.
    while len(between := between[component[a[between]] != component[b[between]]]):
        left, right = component[a[between]], component[b[between]]
        earliest = np.full(nodes, len(between))
        for side in (left, right):
            np.minimum.at(earliest, side, np.arange(len(between)))
        joining = np.flatnonzero(earliest < len(between))
        link = earliest[joining]
        chosen[between[link]] = True
        target = left[link] + right[link] - joining  # whichever end of the link is not the component itself
        # Two components that chose the same link point at each other; the lower becomes the root.
        parent = np.arange(nodes)
        parent[joining] = np.where((earliest[target] == link) & (joining < target), joining, target)
        while ((grandparent := parent[parent[joining]]) != parent[joining]).any():
            parent[joining] = grandparent
        component = parent[component]
    return chosen, component


class _Links(NamedTuple):
    """Pairs of places on the ink that are to be one node. A place is a segment, and a distance along it.

    The guest is the place that reaches out, such as the end of a line, and the host is the place that it meets.
    """

    guests: Ints
    along_guests: Floats
    hosts: Ints
    along_hosts: Floats

    @staticmethod
    def from_points(points: Ints, hosts: Ints, along_hosts: Floats | float = 0) -> _Links:
        """Links whose guests are points of the ink."""
        return _Links(points, np.zeros(len(points)), hosts, np.full(len(points), along_hosts, float))

    def only(self, chosen: Ints | Mask) -> _Links:
        return _Links._make(column[chosen] for column in self)

    def plus(self, *others: _Links) -> _Links:
        return _Links._make(map(np.concatenate, zip(self, *others, strict=True)))

    def forest(self, ink: Paths) -> tuple[Mask, Ints]:
        """The links that join paths which no earlier links join, and each path's component."""
        return spanning_forest(len(ink), ink.owner[self.guests], ink.owner[self.hosts])

    def needed_after(self, known: _Links, ink: Paths) -> _Links:
        """Those of these links that join paths which the ``known`` links, and earlier ones of these, leave apart."""
        needed, _ = known.plus(self).forest(ink)
        return self.only(needed[len(known.guests) :])


def graph_of(ink: Paths, bridge: float) -> Graph:
    """The ink as a graph, with nodes where lines touch, and where they cross if nothing else joins them.

    A line that ends within ``bridge`` millimetres of ink that it is not joined to gets a new edge across to it.
    """
    side = square_side(ink)
    listed = segment_squares(ink, TOUCH, side)
    near, apart = _ends_near_lines(ink, listed, side, max(bridge, TOUCH))
    links = near.only(apart <= TOUCH).plus(_Links.from_points(*coinciding(ink.points)))

    # A crossing or a bridge is worth a node only where it links ink that nothing else does.
    _, component = links.forest(ink)
    crossed = _Links(*crossings(ink, ink, unconnected_neighbours(listed, component[ink.owner])))
    links = links.plus(crossed.needed_after(links, ink))
    # The shortest bridges are tried first. Each is a new path of two points, linked to the ink at both.
    ends, _, hosts, along = near.only(in_order(apart.round(6))).needed_after(links, ink)
    spans = np.column_stack([ink.points[ends], ink.points[hosts] + ink.headings[hosts] * along])
    bridges = Paths(spans.ravel(), np.full(len(ends), 2), np.zeros_like(ends))
    starts = len(ink.points) + bridges.first
    links = links.plus(_Links.from_points(starts, ends), _Links.from_points(starts + 1, hosts, along))
    return _with_nodes(Paths.joined([ink, bridges]), links)


def _with_nodes(ink: Paths, links: _Links) -> Graph:
    """Give the ink a point at both places of each link, make those points one node, and cut it into edges."""
    segments, distances = np.append(links.guests, links.hosts), np.append(links.along_guests, links.along_hosts)
    ink, index = ink.with_points(segments, distances, TOUCH / 2)
    guests, hosts = index.reshape(2, -1)
    is_node = marked(len(ink.points), index, ink.first, ink.last)
    junctions, number = np.flatnonzero(is_node), run_numbers(is_node)
    _, node = spanning_forest(len(junctions), number[guests], number[hosts])

    # All points of a node move to one spot. If a line runs through the node, the spot is on it, so it stays straight.
    # The point of the highest rank gives the spot. Its rank is its index, plus ``bonus`` if it is no end of a path.
    is_end, bonus = marked(len(is_node), ink.first, ink.last)[junctions], len(is_node)
    highest = np.full(len(junctions), -1)
    np.maximum.at(highest, node, np.where(is_end, junctions, junctions + bonus))
    points = ink.points.copy()
    points[junctions] = points[highest[node] % bonus]

    # An edge runs from each junction to the next one on the same path.
    start = np.flatnonzero(np.diff(ink.owner[junctions]) == 0)
    edge_ends = np.column_stack([start, start + 1]).ravel()
    return Graph(ink.moved_to(points), junctions[edge_ends], node[edge_ends])


def _ends_near_lines(ink: Paths, listed: Listing, side: float, reach: float) -> tuple[_Links, Floats]:
    """Links from each end point to the segments within its reach, other than its own, and how far off each is."""
    tips = np.concatenate([ink.first, ink.last])
    spots = squares(tips, ink.points[tips], np.zeros(len(tips), np.complex128), reach - TOUCH, side)
    found = []
    for end, host in neighbours(spots, listed):
        heading, offset = ink.headings[host], ink.points[end] - ink.points[host]
        along = np.clip(dot(offset, heading), 0, ink.step_lengths[host])
        apart = np.abs(offset - heading * along)
        near = (apart <= reach) & (host != end) & (host + 1 != end)
        found.append((end[near], host[near], along[near], apart[near]))
    end, host, along, apart = map(np.concatenate, zip(*found, strict=True))
    return _Links.from_points(end, host, along), apart
