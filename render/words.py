"""How the game's things are written in messages. A disease's shape goes wherever its color does."""

from collections.abc import Iterable
from fractions import Fraction

from engine.pieces import CARD_NAMES, Card
from engine.state import Position
from engine.world import CITY_COUNT, COLOR_NAMES, COLOR_OF, COLORS, City, Color

# A circle, a star, a square and a diamond, as on the board. The plain black square vanishes on dark themes.
SHAPES = ("🔵", "⭐", "🔳", "♦️")
EVENT_MARK = "⚡"
SHORT_DECK = "the Player deck cannot supply two cards"
"""Why a draw loses. One card may be left, so the deck has not always run out."""


def mark(card: Card) -> str:
    return SHAPES[COLOR_OF[card]] if card < CITY_COUNT else EVENT_MARK


def marked(card: Card) -> str:
    """A city or a card, with its shape."""
    return f"{mark(card)} {CARD_NAMES[card]}"


def disease(color: Color) -> str:
    return f"{SHAPES[color]} {COLOR_NAMES[color]}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], joint: str = "and") -> str:
    *most, last = items
    return f"{', '.join(most)} {joint} {last}" if most else last


def percent(chance: Fraction) -> str:
    """Whole percents, in which only the impossible is 0% and only the certain 100%."""
    if 0 < chance < Fraction(1, 100):
        return "under 1%"
    if Fraction(99, 100) < chance < 1:
        return "over 99%"
    return f"{int(chance * 100 + Fraction(1, 2))}%"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def cubes_in(position: Position, city: City) -> str:
    """Such as "3 🔵 1 ⭐", or nothing."""
    return " ".join(f"{n} {SHAPES[color]}" for color in COLORS if (n := position.count(city, color)))


def quoted(text: str) -> str:
    """A person's own words, in which nothing is a mention, a link or markup."""
    text = "".join(filter(str.isprintable, text)).replace("`", "'").strip() or "…"
    return f"` {text}`" if text.startswith("/") else f"`{text}`"  # Or it could become a tappable command.
