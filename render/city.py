"""One city in words: plain sentences with no symbols, which a screen reader can say."""

from engine.advisor.threats import threats
from engine.language import _, color_name, listed, ngettext, role_name
from engine.view import View
from engine.world import COLORS, City


def city_in_words(view: View, city: City) -> str:
    counts = ((color, view.count(city, color)) for color in COLORS)
    found = [
        ngettext("{n} {color} cube", "{n} {color} cubes", count, color=color_name(color))
        for color, count in counts
        if count
    ]
    found += [_("a research station")] if view.has_station(city) else []
    found += [
        format(role_name(role), "the") for role, at in zip(view.roles, view.pawns, strict=True) if at == city
    ]
    # Translators: {things} are cubes, a research station and roles.
    sentences = [_("Here: {things}.", things=listed(found))] if found else []
    if view.quarantined >> city & 1:
        sentences.append(_("It is quarantined."))
    if city in threats(view).outbreaks:
        sentences.append(_("It breaks out if it is drawn."))
    return " ".join(sentences)
