# /// script
# requires-python = ">=3.11"
# dependencies = ["numpy", "pillow", "scipy"]
# ///
"""Makes the board's `land.png`: the world's coasts, bent to follow the cities of `layout.json`.

    uv run tools/make_land.py package/land-50m.json

The argument is Natural Earth's land (public domain) as TopoJSON, from the npm package `world-atlas`.
The result holds levels, not colors: `render/board/chart.py` paints them.
"""

import json
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw
from scipy.ndimage import distance_transform_edt, gaussian_filter
from scipy.spatial.distance import cdist

ASSETS = Path(__file__).parent.parent / "render" / "board" / "assets"
SIZE = 1920, 1220
PHONE_SIZE = 1400, 1400
FINE = 3  # Drawn this many times too large, so that the coasts come out as even curves.
DEEP, SHELF, SHALLOWS, COAST, LAND = range(5)

# Far from any city, these keep the continents in shape: (longitude, latitude) to (x, y).
ANCHORS = {
    (-135, 58): (50, 170),
    (-85, 60): (340, 130),
    (-44, 60): (610, 120),
    (-35, -7): (700, 800),
    (-70, -52): (430, 1200),
    (-17, 15): (700, 680),
    (20, -35): (975, 1115),
    (51, 12): (1185, 790),
    (47, -20): (1165, 985),
    (90, 62): (1430, 130),
    (142, 54): (1850, 170),
    (115, -34): (1590, 1110),
    (142, -11): (1795, 935),
}
PHONE_ANCHORS = {
    (-135, 58): (20, 150),
    (-85, 60): (230, 100),
    (-44, 60): (440, 90),
    (-35, -7): (450, 900),
    (-70, -52): (190, 1380),
    (-17, 15): (460, 770),
    (20, -35): (690, 1290),
    (51, 12): (850, 980),
    (47, -20): (850, 1190),
    (90, 62): (1000, 110),
    (142, 54): (1350, 110),
    (115, -34): (1200, 1380),
}


def rings(topology: dict) -> Iterator[np.ndarray]:
    """Every coastline, as longitudes and latitudes."""
    scale, shift = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = [np.cumsum(arc, axis=0) * scale + shift for arc in topology["arcs"]]
    for polygon in topology["objects"]["land"]["geometries"][0]["arcs"]:
        for ring in polygon:
            points = np.vstack([arcs[i] if i >= 0 else arcs[~i][::-1] for i in ring])
            # Siberia crosses the date line, and must stay in one piece.
            points[:, 0] = np.unwrap(points[:, 0], period=360)
            if points[:, 0].min() < -185:
                points[:, 0] += 360
            if points[:, 1].max() > -60:
                yield points


def fit_warp(places: np.ndarray, targets: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    """A map from degrees to pixels that takes the places near their targets.

    It is many small, smooth nudges, broad ones first, because one big one would fold the coasts.
    """
    lines = [np.polyfit(places[:, axis], targets[:, axis], 1) for axis in (0, 1)]
    slope, offset = np.transpose(lines)
    now, nudges = places * slope + offset, []

    def pull(points: np.ndarray, centers: np.ndarray, reach: float) -> np.ndarray:
        return np.exp(-cdist(points, centers, "sqeuclidean") / reach**2)

    for reach in np.geomspace(500, 110, 60):
        kernel = pull(now, now, reach)
        weights = 0.2 * np.linalg.solve(kernel + 0.25 * np.eye(len(now)), targets - now)
        nudges.append((now, reach, weights))
        now = now + kernel @ weights

    def warp(degrees: np.ndarray) -> np.ndarray:
        points = degrees * slope + offset
        for centers, reach, weights in nudges:
            points = points + pull(points, centers, reach) @ weights
        return points

    return warp


def levels(land: np.ndarray) -> np.ndarray:
    """Flat bands with hard edges. Their colors are close, and blending them would cost 40 kB a picture."""
    land = gaussian_filter(land.astype(np.float32), 2.4 * FINE) > 0.47
    offshore = distance_transform_edt(~land).astype(np.float32) / FINE
    rounded = gaussian_filter(offshore, 7 * FINE)
    bands = [land, offshore < 2.2, rounded < 11, rounded < 30]
    return np.select(bands, [LAND, COAST, SHALLOWS, SHELF], DEEP).astype(np.uint8)[::FINE, ::FINE]


def draw_land(topology: dict, pins: dict, size: tuple[int, int], name: str) -> None:
    warp = fit_warp(np.array(list(pins), float), np.array(list(pins.values()), float))

    land = Image.new("1", (size[0] * FINE, size[1] * FINE))
    pen = ImageDraw.Draw(land)
    for ring in rings(topology):
        x, y = warp(ring).T
        # The sign tells land from lake, and specks are left out.
        area = (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2
        if abs(area) > 120:
            pen.polygon(list(zip(x * FINE, y * FINE, strict=True)), fill=int(area > 0))
    Image.fromarray(levels(np.array(land))).save(ASSETS / name, optimize=True)


def main() -> None:
    parser = ArgumentParser(description="Make the board's land.png and phone-land.png.")
    parser.add_argument("topojson", type=Path)
    topology = json.loads(parser.parse_args().topojson.read_bytes())
    cities = json.loads((ASSETS / "layout.json").read_bytes())
    pins = {(city["lon"], city["lat"]): (city["x"], city["y"]) for city in cities.values()}
    draw_land(topology, pins | ANCHORS, SIZE, "land.png")
    places = json.loads((ASSETS / "phone.json").read_bytes())
    pins = {(city["lon"], city["lat"]): places[name] for name, city in cities.items()}
    draw_land(topology, pins | PHONE_ANCHORS, PHONE_SIZE, "phone-land.png")


if __name__ == "__main__":
    main()
