"""Changing between a board and the plane."""

from game.life.plane.plane import Plane
from game.life.universe import Edges, Universe
from game.life.world import World


def with_edges(universe: Universe, edges: Edges) -> Universe:
    """The same cells within any kind of edges. Unlike `World.with_edges`, it can put a board on the plane."""
    if edges == Edges.NONE and isinstance(universe, World):
        return Plane.from_world(universe)
    return universe.with_edges(edges)
