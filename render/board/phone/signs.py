"""A city and its name in one piece."""

from functools import lru_cache

from render.board.phone import art
from render.board.phone.room import Figure
from render.board.phone.towns import Town


@lru_cache(2048)
def sign(town: Town, pawns_on_top: bool) -> Figure:
    """It counts from the city's shape. The name is on its right, and the chips follow."""
    layers, name = art.shape(town), art.name(town)
    width = name.parts[0][0].size[0]
    x = max(layers[-1].size[0] // 2, 50 * (len(layers) > 1)) - 6 + width // 2
    parts = [(layer, (0, 0)) for layer in layers[:-1]]
    parts += [(sprite, (x + box.center[0], 0)) for sprite, box in name.parts] + [(layers[-1], (0, 0))]
    end = x + width // 2
    for chip in (*art.chips(town), *(note.parts[0][0] for note in art.notes(town))):
        parts.append((chip, (end + chip.size[0] // 2, 0)))
        end += chip.size[0]
    if pawns_on_top:
        return Figure.of(*parts, *art.pawns(town, x, -26))
    row = art.pawns(town, 0, 56)
    shift = -(layers[0].size[0] + sum(sprite.size[0] for sprite, _ in row)) // 2
    return Figure.of(*parts, *((sprite, (across + shift, down)) for sprite, (across, down) in row))
