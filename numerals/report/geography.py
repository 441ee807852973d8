"""The world map: its projection, its land, and a marker for each kind of base."""

import json
import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from numerals.typology.bases import UNKNOWN
from numerals.typology.features import Features

Point = tuple[float, float]

_SCALE = 185.0
_SOUTH, _NORTH = -58, 85
OTHER = "other"


@dataclass(frozen=True)
class Marker:
    """`shape` is a polygon around the origin, of about the area of the unit circle."""

    colour: str
    shape: tuple[Point, ...]


def _polygon(corners: int, *radii: float, turn: float = 0.0) -> tuple[Point, ...]:
    angles = [math.tau * (corner + turn) / corners for corner in range(corners)]
    return tuple(
        (radii[i % len(radii)] * math.sin(angle), -radii[i % len(radii)] * math.cos(angle))
        for i, angle in enumerate(angles)
    )


# The colours of Okabe and Ito, each with a shape of its own.
_USUAL = {
    "decimal": Marker("#0072b2", _polygon(20, 1.0)),
    "vigesimal": Marker("#d55e00", _polygon(4, 1.25, turn=0.5)),
    "quinary": Marker("#009e73", _polygon(3, 1.45)),
    "binary": Marker("#cc79a7", _polygon(4, 1.3)),
}
_SPARE = (
    Marker("#e69f00", _polygon(3, 1.45, turn=0.5)),
    Marker("#000000", _polygon(10, 1.5, 0.7)),
    Marker("#56b4e9", _polygon(5, 1.15)),
)
_REST = {
    OTHER: Marker("#555555", _polygon(8, 1.5, 0.55, turn=1)),
    UNKNOWN: Marker("#999999", _polygon(20, 0.6)),
}


def markers(bases: Iterable[str]) -> dict[str, Marker]:
    """The legend. A base that it lacks is drawn as OTHER."""
    counts = Counter(bases)
    rare = [base for base, _ in counts.most_common() if base not in _USUAL | _REST]
    chosen = _USUAL | dict(zip(rare, _SPARE, strict=False)) | _REST
    needed = {base if base in chosen else OTHER for base in counts}
    return {base: marker for base, marker in chosen.items() if base in needed}


def place(found: Features) -> Point | None:
    if found.latitude is None or found.longitude is None:
        return None
    return project(found.longitude, found.latitude) if _SOUTH <= found.latitude <= _NORTH else None


def project(east: float, north: float) -> Point:
    """Equal Earth (Šavrič, Patterson and Jenny 2018), with y pointing down as in SVG."""
    a1, a2, a3, a4 = 1.340264, -0.081106, 0.000893, 0.003796
    theta = math.asin(math.sqrt(3) / 2 * math.sin(math.radians(north)))
    slope = a1 + 3 * a2 * theta**2 + 7 * a3 * theta**6 + 9 * a4 * theta**8
    x = 2 * math.radians(east) * math.cos(theta) / (math.sqrt(3) * slope)
    y = a1 * theta + a2 * theta**3 + a3 * theta**7 + a4 * theta**9
    return _SCALE * x, -_SCALE * y


def frame() -> tuple[float, float, float, float]:
    """Left, top, width and height, with room for a marker on the edge."""
    right, top, bottom = project(180, 0)[0] + 8, project(0, _NORTH)[1], project(0, _SOUTH)[1]
    return -right, top - 2, 2 * right, bottom - top + 4


def ocean() -> list[Point]:
    edge = range(_SOUTH, _NORTH + 1)
    return [project(180, north) for north in edge] + [project(-180, north) for north in edge[::-1]]


@cache
def land() -> list[list[Point]]:
    rings = json.loads(Path(__file__).with_name("land.json").read_bytes())["rings"]
    return [list(map(project, ring[::2], ring[1::2])) for ring in rings]
