"""Lines as a graph, with a node wherever the pen can pass from one line to another without lifting."""

from __future__ import annotations

from dataclasses import dataclass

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
from render.ink.paths import Floats, Ints, Mask, Paths, dot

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
        running: Floats = np.concatenate([[0.0], np.cumsum(by_point)])
        return running[self.point[1::2]] - running[self.point[::2]]


def spanning_forest(nodes: int, a: Ints, b: Ints) -> tuple[Mask, Ints]:
    """The links of the spanning forest that favours earlier links, and each node's component (Borůvka's method)."""
    component, chosen, live = np.arange(nodes), np.zeros(len(a), bool), np.arange(len(a))
    while len(live := live[component[a[live]] != component[b[live]]]):
        left, right = component[a[live]], component[b[live]]
        best = np.full(nodes, len(live))
        np.minimum.at(best, left, np.arange(len(live)))
        np.minimum.at(best, right, np.arange(len(live)))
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


def graph_of(ink: Paths, bridge: float = 0) -> Graph:
    """A line that ends within ``bridge`` of ink that it is not linked to gets an edge across to it."""
    side, reach = square_side(ink), max(bridge, TOUCH)
    listed = segment_squares(ink, TOUCH, side)
    ends, hosts, along, apart = _ends_near_lines(ink, listed, side, reach)
    twins, originals = coinciding(ink.points)
    touch = apart <= TOUCH
    # A link is two places on the ink that become one node. A place is a segment and a distance along it.
    links = [(ends[touch], 0, hosts[touch], along[touch]), (twins, 0, originals, 0)]

    # A crossing is worth a node only where it links ink that nothing else does, and so is a bridge.
    _, component = spanning_forest(
        len(ink), ink.owner[np.append(ends[touch], twins)], ink.owner[np.append(hosts[touch], originals)]
    )
    component = component[ink.owner]
    these, along_these, those, along_those = crossings(ink, ink, unconnected_neighbours(listed, component))
    needed, merged = spanning_forest(len(ink), component[these], component[those])
    links.append((these[needed], along_these[needed], those[needed], along_those[needed]))

    component, nearest_first = merged[component], np.argsort(apart.round(6), kind="stable")
    needed, _ = spanning_forest(len(ink), component[ends[nearest_first]], component[hosts[nearest_first]])
    ends, hosts, along = (values[nearest_first[needed]] for values in (ends, hosts, along))
    spans = np.column_stack([ink.points[ends], ink.points[hosts] + ink.headings[hosts] * along])
    starts = len(ink.points) + 2 * np.arange(len(spans))
    ink = Paths.joined([ink, Paths(spans.ravel(), np.full(len(spans), 2), np.zeros(len(spans), np.intp))])
    links += [(starts, 0, ends, 0), (starts + 1, 0, hosts, along)]

    guests, along_guests, hosts, along_hosts = np.hstack([np.broadcast_arrays(*link) for link in links])
    segments = np.append(guests, hosts).astype(np.intp)
    return _with_nodes(*ink.with_points(segments, np.append(along_guests, along_hosts), TOUCH / 2))


def _with_nodes(ink: Paths, index: Ints) -> Graph:
    """Each point in the first half of ``index`` is one node with its like in the second half."""
    guests, hosts = index.reshape(2, -1)
    is_node = np.zeros(len(ink.points), bool)
    is_node[index] = is_node[ink.first] = is_node[ink.last] = True
    junctions, number = np.flatnonzero(is_node), np.cumsum(is_node) - 1
    _, node = spanning_forest(len(junctions), number[guests], number[hosts])

    # All points of a node move to one spot, on a line that runs through it if there is one, which so stays straight.
    is_node[ink.first] = is_node[ink.last] = False
    rank = np.full(len(junctions), -1)
    np.maximum.at(rank, node, junctions + len(is_node) * is_node[junctions])
    points = ink.points.copy()
    points[junctions] = points[rank[node] % len(is_node)]

    start = np.flatnonzero(np.diff(ink.owner[junctions]) == 0)
    edge_ends = np.stack([start, start + 1], axis=1).ravel()
    return Graph(Paths(points, ink.sizes, ink.tags), junctions[edge_ends], node[edge_ends])


def _ends_near_lines(ink: Paths, listed: Listing, side: float, reach: float) -> tuple[Ints, Ints, Floats, Floats]:
    """Each end point within reach of a segment other than its own, that segment, how far along it, and how far off."""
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
    return end, host, along, apart
