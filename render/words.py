"""How the game's things are written in messages. A disease's shape goes wherever its color does."""

from collections.abc import Iterable

from engine.language import LANGUAGES, Phrase, card_name, color_name, kept_by_language, lazy
from engine.names import fold
from engine.pieces import Card
from engine.state import Position
from engine.world import CITIES, CITY_COUNT, COLOR_OF, COLORS, City, Color

# A circle, a star, a square and a diamond, as on the board. The plain black square vanishes on dark themes.
SHAPES = ("🔵", "⭐", "🔳", "♦️")
EVENT_MARK = "⚡"
SHORT_DECK = lazy("the Player deck cannot supply two cards")
"""Why a draw loses. One card may be left, so the deck has not always run out."""


@kept_by_language(len(LANGUAGES))
def _ranks() -> dict[Card, int]:
    cities = sorted(CITIES, key=lambda city: (COLOR_OF[city], fold(card_name(city))))
    return {city: rank for rank, city in enumerate(cities)}


def in_order(cards: Iterable[Card]) -> list[Card]:
    """Cards or cities by color, and then by their names in the language being spoken. Events come last."""
    ranks = _ranks()
    return sorted(cards, key=lambda card: ranks.get(card, card))


def mark(card: Card) -> str:
    return SHAPES[COLOR_OF[card]] if card < CITY_COUNT else EVENT_MARK


@kept_by_language(512)
def marked(card: Card) -> str:
    """A city or a card, with its shape."""
    return _with_shape(mark(card), card_name(card))


@kept_by_language(32)
def disease(color: Color) -> str:
    return _with_shape(SHAPES[color], color_name(color))


def _with_shape(shape: str, name: str) -> str:
    """It stands before the name itself, and after an article or a preposition: "au 🔳 Caire"."""

    def say(form: str) -> str:
        text = format(name, form)
        last_word = text.rfind(" ") + 1
        start = next((index for index, letter in enumerate(text) if letter.isupper()), last_word)
        return f"{text[:start]}{shape} {text[start:]}"

    return Phrase(say)


def cubes_in(position: Position, city: City) -> str:
    """Such as "3 🔵 1 ⭐", or nothing."""
    return " ".join(f"{n} {SHAPES[color]}" for color in COLORS if (n := position.count(city, color)))


def quoted(text: str) -> str:
    """A person's own words, in which nothing is a mention, a link or markup."""
    text = "".join(filter(str.isprintable, text)).replace("`", "'").strip() or "…"
    return f"` {text}`" if text.startswith("/") else f"`{text}`"  # Or it could become a tappable command.
