# /// script
# requires-python = ">=3.11"
# dependencies = ["contourpy", "numpy", "pillow", "scipy", "shapely"]
# ///
"""Traces the coasts of the phone's picture as curves, for the web table's map.

uv run tools/make_coasts.py
"""

from pathlib import Path

import numpy as np
from contourpy import contour_generator
from PIL import Image
from scipy.ndimage import gaussian_filter
from shapely import Polygon

ROOT = Path(__file__).parent.parent
LAND = 4
MARGIN = 6
"""Of sea around the picture, so that every coast is closed."""


def curve(corners: np.ndarray) -> str:
    """From the middle of each side to that of the next, bent toward the corner between them."""
    corners = np.round(corners / 2) * 2
    middles = (corners + np.roll(corners, -1, axis=0)) / 2
    starts = np.roll(middles, 1, axis=0)
    steps = np.hstack([corners - starts, middles - starts]).astype(int).ravel()
    return f"M{starts[0, 0]:.0f} {starts[0, 1]:.0f}q{' '.join(map(str, steps))}z".replace(" -", "-")


def main() -> None:
    land = np.array(Image.open(ROOT / "render/board/assets/phone-land.png")) == LAND
    smooth = gaussian_filter(np.pad(land, MARGIN).astype(float), 1.5)
    shapes = (Polygon(line - MARGIN) for line in contour_generator(z=smooth).lines(0.5) if len(line) > 3)
    rings = (np.array(shape.simplify(0.9).exterior.coords[:-1]) for shape in shapes if shape.area > 200)
    path = f'<path id="land" fill-rule="evenodd" d="{"".join(map(curve, rings))}"/>'
    (ROOT / "bot/web/static/land.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg">{path}</svg>\n')


if __name__ == "__main__":
    main()
