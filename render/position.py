"""The board in words, for a screen reader: plain sentences, with no symbols."""

from engine.advisor.threats import threats
from engine.language import (
    _,
    city_name,
    color_name,
    kept_by_language,
    lazy,
    listed,
    ngettext,
    percent,
    role_name,
)
from engine.pieces import LOSING_OUTBREAK
from engine.view import View
from engine.world import ALL_CITIES, CITIES, CITY_COUNT, COLORS, Bits, Color, members
from render.status import told_phase
from render.words import in_order

ALT_TEXT_LIMIT = 1024

_ENDINGS = {
    "won": lazy("The game is won: all four cures are found."),
    "outbreaks": lazy("The game is lost: the eighth outbreak struck."),
    "cubes": lazy("The game is lost: a disease ran out of cubes."),
    "cards": lazy("The game is lost: the Player deck cannot supply two cards."),
}
_STEPS = {
    "intensify": lazy("It is {role:the}'s turn, in the middle of an Epidemic."),
    "epidemic": lazy("It is {role:the}'s turn, before a second Epidemic."),
    "infect": lazy("It is {role:the}'s turn, at the Infect step."),
    "discard": lazy("It is {role:the}'s turn, waiting for a discard."),
    "arrange": lazy("It is {role:the}'s turn, waiting for a Forecast."),
}
_OMISSIONS = (
    lazy("Cities with 1 cube are left out."),
    lazy("Cities with 1 or 2 cubes are left out."),
    lazy("Infected cities are left out."),
)


def _names(cities: Bits) -> str:
    return listed(map(city_name, in_order(members(cities))))


def _turn(view: View) -> str:
    if view.ending:
        return _ENDINGS[view.ending]()
    phase, role = told_phase(view), role_name(view.roles[view.active])
    if phase != "actions":
        return _STEPS[phase](role=role)
    return ngettext(
        "It is {role:the}'s turn, with {n} action left.",
        "It is {role:the}'s turn, with {n} actions left.",
        view.actions_left,
        role=role,
    )


def _tracks(view: View) -> str:
    deck = [ngettext("{n} card", "{n} cards", view.deck_size)]
    if not view.ending:
        deck.append(ngettext("{n} turn left", "{n} turns left", view.turns_left))
    sentences = [
        _("Outbreaks: {number} of {most}.", number=view.outbreaks, most=LOSING_OUTBREAK),
        _("Epidemics: {number} of {most}.", number=view.epidemics, most=view.epidemics_in_game),
        _("Infection rate: {rate}.", rate=view.rate),
        # Translators: {size} is such as "40 cards, 20 turns left".
        _("Player deck: {size}.", size=", ".join(deck)),
    ]
    if view.quiet_night and not view.ending:
        sentences.append(_("One Quiet Night will skip the next Infect step."))
    return " ".join(sentences)


def _pawns(view: View) -> str:
    pawns = zip(view.roles, view.pawns, strict=True)
    places = (_("{role} in {city}", role=role_name(role), city=city_name(city)) for role, city in pawns)
    return _("Pawns: {pawns}.", pawns=listed(places))


def _stations(view: View) -> str:
    if not view.stations:
        return _("Research stations: none.")
    return _("Research stations: {cities}.", cities=_names(view.stations))


def _at_risk(view: View, most: int) -> list[str]:
    """The cities that would break out, by name if they are at most this many."""
    if not (cities := threats(view).outbreaks):
        return []
    count = len(cities)
    names = listed(map(city_name, cities)) if count <= most else ngettext("{n} city", "{n} cities", count)
    return [_("At risk of an outbreak in the coming Infect step: {cities}.", cities=names)]


def _epidemic(view: View) -> list[str]:
    if view.ending or view.deck_size < 2:
        return []
    return [_("Chance of an Epidemic in the next draw: {percent}.", percent=percent(threats(view).epidemic))]


def _held(view: View) -> list[str]:
    """The cities that the picture marks."""
    held = view.hands[view.active] & ALL_CITIES
    if not held or view.ending:
        return []
    return [_("{role:The} holds {cards}.", role=role_name(view.roles[view.active]), cards=_names(held))]


def _drawable(view: View) -> list[str]:
    coming = threats(view)
    names = [city_name(city) for city in in_order(members(coming.drawable))]
    if coming.epidemic_first and coming.cards:
        names.append(_("the coming Epidemic's city"))
    return [_("Can be drawn in the coming Infect step: {cities}.", cities=listed(names))] if names else []


def disease_in_words(view: View, color: Color, fewest: int) -> str:
    """A disease's state, and the cities that have at least `fewest` of its cubes."""
    counts = view.cubes[color * CITY_COUNT : (color + 1) * CITY_COUNT]
    return _disease(
        color, counts, view.supply[color], view.is_cured(color), view.is_eradicated(color), fewest
    )


@kept_by_language(1024)
def _disease(color: Color, counts: bytes, left: int, is_cured: bool, is_eradicated: bool, fewest: int) -> str:
    """Most moves leave most diseases as they were."""
    name = color_name(color)
    if is_eradicated:
        return _("{color:Plain}: eradicated.", color=name)
    if is_cured:
        state = ngettext(
            "{color:Plain}: cured, {n} cube left.", "{color:Plain}: cured, {n} cubes left.", left, color=name
        )
    else:
        state = ngettext(
            "{color:Plain}: not cured, {n} cube left.",
            "{color:Plain}: not cured, {n} cubes left.",
            left,
            color=name,
        )
    sentences = [state]
    for cubes in range(3, fewest - 1, -1):
        if names := [city_name(city) for city in in_order(CITIES) if counts[city] == cubes]:
            sentences.append(
                ngettext("{n} cube in {cities}.", "{n} cubes in {cities}.", cubes, cities=listed(names))
            )
    return " ".join(sentences)


def describe(view: View) -> str:
    """The whole position, a topic to a line."""
    lines = [_turn(view), _tracks(view), _pawns(view), _stations(view)]
    if view.quarantined:
        lines.append(_("Quarantined: {cities}.", cities=_names(view.quarantined)))
    lines += [disease_in_words(view, color, 1) for color in COLORS]
    return "\n".join([*lines, *_held(view), *_epidemic(view), *_at_risk(view, len(CITIES)), *_drawable(view)])


@kept_by_language(32)
def alt_text(view: View) -> str:
    """As much of the position as fits a picture's description. The least infected cities go first."""
    opening = [_("The board."), _turn(view), _tracks(view), _pawns(view), _stations(view), *_at_risk(view, 6)]
    opening += _epidemic(view)
    for fewest in range(1, 5):
        omission = [_OMISSIONS[fewest - 2]()] if fewest > 1 else []
        text = " ".join([*opening, *(disease_in_words(view, color, fewest) for color in COLORS), *omission])
        if len(text) <= ALT_TEXT_LIMIT:
            break
    return text
