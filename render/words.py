"""How the game's things are written in messages. A disease's shape goes wherever its color does."""

from collections.abc import Iterable

from engine.pieces import CARD_NAMES, Card
from engine.state import Position
from engine.world import CITY_COUNT, COLOR_NAMES, COLOR_OF, COLORS, City, Color

# A circle, a star, a square and a diamond, as on the board. The plain black square vanishes on dark themes.
SHAPES = ("🔵", "⭐", "🔳", "♦️")
EVENT_MARK = "⚡"


def mark(card: Card) -> str:
    return SHAPES[COLOR_OF[card]] if card < CITY_COUNT else EVENT_MARK


def marked(card: Card) -> str:
    """A city or a card, with its shape."""
    return f"{mark(card)} {CARD_NAMES[card]}"


def disease(color: Color) -> str:
    return f"{SHAPES[color]} {COLOR_NAMES[color]}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str]) -> str:
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def cubes_in(position: Position, city: City) -> str:
    """Such as "3 🔵 1 ⭐", or nothing."""
    return " ".join(f"{n} {SHAPES[color]}" for color in COLORS if (n := position.count(city, color)))
