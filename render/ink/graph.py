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
from render.ink.paths import Floats, Ints, Mask, Paths, dot, in_order, marked, running

TOUCH = 0.005
"""An end this near to a line, in millimetres, lies on it."""


@dataclass(frozen=True)
class Graph:
    """Edge ``e`` has the two ends ``2e`` and ``2e + 1``, so ``end ^ 1`` is the far end."""

    ink: Paths
    point: Ints
    """For each end, its point of the ink."""
    node: Ints
    """For each end, its node."""

    def edges(self, chosen: Ints) -> Graph:
        return Graph(self.ink, self.point.reshape(-1, 2)[chosen].ravel(), self.node.reshape(-1, 2)[chosen].ravel())

    def totals(self, by_point: Floats) -> Floats:
        """For each edge, the sum over its points but the last."""
        return np.diff(running(by_point)[self.point])[::2]


def spanning_forest(nodes: int, a: Ints, b: Ints) -> tuple[Mask, Ints]:
    """The links of the spanning forest that favours earlier links, and each node's component (Borůvka's method)."""
    component, chosen, live = np.arange(nodes), np.zeros(len(a), bool), np.arange(len(a))
    while len(live := live[component[a[live]] != component[b[live]]]):
        left, right = component[a[live]], component[b[live]]
        best = np.full(nodes, len(live))
        for side in (left, right):
            np.minimum.at(best, side, np.arange(len(live)))
        joining = np.flatnonzero(best < len(live))
        link = best[joining]
        chosen[live[link]] = True
        target = left[link] + right[link] - joining
        # Two components that chose the same link point at each other; the lower becomes the root.
        parent = np.arange(nodes)
        parent[joining] = np.where((best[target] == link) & (joining < target), joining, target)
        while ((grandparent := parent[parent[joining]]) != parent[joining]).any():
            parent[joining] = grandparent
        component = parent[component]
    return chosen, component


class _Links(NamedTuple):
    """Pairs of places on the ink that are to be one node. A place is a segment, and a distance along it."""

    guests: Ints
    along_guests: Floats
    hosts: Ints
    along_hosts: Floats

    @staticmethod
    def from_points(points: Ints, hosts: Ints, along_hosts: Floats | float = 0) -> _Links:
        return _Links(points, np.zeros(len(points)), hosts, np.zeros(len(points)) + along_hosts)

    def only(self, chosen: Ints | Mask) -> _Links:
        return _Links._make(column[chosen] for column in self)

    def plus(self, *others: _Links) -> _Links:
        return _Links._make(map(np.concatenate, zip(self, *others, strict=True)))

    def forest(self, ink: Paths) -> tuple[Mask, Ints]:
        """The links that join paths which no earlier links join, and each path's component."""
        return spanning_forest(len(ink), ink.owner[self.guests], ink.owner[self.hosts])

    def needed_after(self, known: _Links, ink: Paths) -> _Links:
        return self.only(known.plus(self).forest(ink)[0][len(known.guests) :])


def graph_of(ink: Paths, bridge: float = 0) -> Graph:
    """A line that ends within ``bridge`` of ink that it is not linked to gets an edge across to it."""
    side = square_side(ink)
    listed = segment_squares(ink, TOUCH, side)
    near, apart = _ends_near_lines(ink, listed, side, max(bridge, TOUCH))
    links = near.only(apart <= TOUCH).plus(_Links.from_points(*coinciding(ink.points)))

    # A crossing or a bridge is worth a node only where it links ink that nothing else does.
    _, component = links.forest(ink)
    crossed = _Links(*crossings(ink, ink, unconnected_neighbours(listed, component[ink.owner])))
    links = links.plus(crossed.needed_after(links, ink))
    ends, _, hosts, along = near.only(in_order(apart.round(6))).needed_after(links, ink)
    spans = np.column_stack([ink.points[ends], ink.points[hosts] + ink.headings[hosts] * along])
    bridges = Paths(spans.ravel(), np.full(len(ends), 2), np.zeros_like(ends))
    starts = len(ink.points) + bridges.first
    links = links.plus(_Links.from_points(starts, ends), _Links.from_points(starts + 1, hosts, along))
    return _with_nodes(Paths.joined([ink, bridges]), links)


def _with_nodes(ink: Paths, links: _Links) -> Graph:
    segments, distances = np.append(links.guests, links.hosts), np.append(links.along_guests, links.along_hosts)
    ink, index = ink.with_points(segments, distances, TOUCH / 2)
    guests, hosts = index.reshape(2, -1)
    is_node = marked(len(ink.points), index, ink.first, ink.last)
    junctions, number = np.flatnonzero(is_node), np.cumsum(is_node) - 1
    _, node = spanning_forest(len(junctions), number[guests], number[hosts])

    # All points of a node move to one spot. If a line runs through the node, the spot is on it, so it stays straight.
    is_node[ink.first] = is_node[ink.last] = False
    rank = np.full(len(junctions), -1)
    np.maximum.at(rank, node, np.where(is_node[junctions], junctions + len(is_node), junctions))
    points = ink.points.copy()
    points[junctions] = points[rank[node] % len(is_node)]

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
