"""The names of cities, cards, colors and roles, with the forms that each catalog gives them."""

from functools import cache

from engine.language.catalog import spoken, translations
from engine.language.messages import Phrase, forms, kept_by_language
from engine.pieces import CARD_NAMES, Card, Role
from engine.world import CITY_COUNT, CITY_NAMES, COLOR_NAMES, City, Color

USUAL_FORMS = {"city": "{name}", "card": "{name}", "color": "{name}", "role": "{name} | the=the {name}"}
"""For each kind, a message with the forms of any name that does not give its own."""


@cache
def _forms(language: str, kind: str, english: str) -> dict[str, str]:
    catalog = translations(language)
    own = forms(catalog.pgettext(kind, english))
    usual = forms(catalog.pgettext(f"every {kind}", USUAL_FORMS[kind]))
    return {form: text.format(name=own[""]) for form, text in usual.items()} | own


@kept_by_language(512)
def _name(kind: str, english: str) -> str:
    def say(form: str) -> str:
        known = _forms(spoken(), kind, english)
        return known.get(form, known[""])

    return Phrase(say)


def city_name(city: City) -> str:
    return _name("city", CITY_NAMES[city])


def card_name(card: Card) -> str:
    """A City card, an Event or the Epidemic."""
    return _name("city" if card < CITY_COUNT else "card", CARD_NAMES[card])


def color_name(color: Color) -> str:
    return _name("color", COLOR_NAMES[color])


def role_name(role: Role) -> str:
    return _name("role", role.value)
