"""The board in words, for a screen reader: plain sentences, with no symbols."""

from engine.advisor.threats import threats
from engine.pieces import LOSING_OUTBREAK
from engine.view import View
from engine.world import ALL_CITIES, CITIES, CITY_COUNT, CITY_NAMES, COLOR_NAMES, COLORS, Bits, Color, members
from render.status import told_phase
from render.words import SHORT_DECK, counted, listed, percent

ALT_TEXT_LIMIT = 1024

_ENDINGS = {
    "won": "The game is won: all four cures are found.",
    "outbreaks": "The game is lost: the eighth outbreak struck.",
    "cubes": "The game is lost: a disease ran out of cubes.",
    "cards": f"The game is lost: {SHORT_DECK}.",
}
_STEPS = {
    "intensify": "in the middle of an Epidemic",
    "epidemic": "before a second Epidemic",
    "infect": "at the Infect step",
    "discard": "waiting for a discard",
    "arrange": "waiting for a Forecast",
}


def _names(cities: Bits) -> str:
    return listed(CITY_NAMES[city] for city in members(cities))


def _turn(view: View) -> str:
    if view.ending:
        return _ENDINGS[view.ending]
    phase = told_phase(view)
    step = f"with {counted(view.actions_left, 'action')} left" if phase == "actions" else _STEPS[phase]
    return f"It is the {view.roles[view.active]}'s turn, {step}."


def _tracks(view: View) -> str:
    turns = "" if view.ending else f", {counted(view.turns_left, 'turn')} left"
    return (
        f"Outbreaks: {view.outbreaks} of {LOSING_OUTBREAK}. "
        f"Epidemics: {view.epidemics} of {view.epidemics_in_game}. Infection rate: {view.rate}. "
        f"Player deck: {counted(view.deck_size, 'card')}{turns}."
        + (" One Quiet Night will skip the next Infect step." if view.quiet_night and not view.ending else "")
    )


def _pawns(view: View) -> str:
    places = (f"{role} in {CITY_NAMES[city]}" for role, city in zip(view.roles, view.pawns, strict=True))
    return f"Pawns: {listed(places)}."


def _stations(view: View) -> str:
    return f"Research stations: {_names(view.stations) if view.stations else 'none'}."


def _at_risk(view: View, most: int) -> list[str]:
    """The cities that would break out, by name if they are at most this many."""
    if not (cities := threats(view).outbreaks):
        return []
    names = listed(CITY_NAMES[city] for city in cities) if len(cities) <= most else f"{len(cities)} cities"
    return [f"At risk of an outbreak in the coming Infect step: {names}."]


def _epidemic(view: View) -> list[str]:
    if view.ending or view.deck_size < 2:
        return []
    return [f"Chance of an Epidemic in the next draw: {percent(threats(view).epidemic)}."]


def _held(view: View) -> list[str]:
    """The cities that the picture marks."""
    held = view.hands[view.active] & ALL_CITIES
    return [f"The {view.roles[view.active]} holds {_names(held)}."] if held and not view.ending else []


def _drawable(view: View) -> list[str]:
    coming = threats(view)
    names = [CITY_NAMES[city] for city in members(coming.drawable)]
    if coming.epidemic_first and coming.cards:
        names.append("the coming Epidemic's city")
    return [f"Can be drawn in the coming Infect step: {listed(names)}."] if names else []


def _disease(view: View, color: Color, fewest: int) -> str:
    """A disease's state, and the cities that have at least `fewest` of its cubes."""
    name = COLOR_NAMES[color].capitalize()
    if view.is_eradicated(color):
        return f"{name}: eradicated."
    cure = "cured" if view.is_cured(color) else "not cured"
    sentences = [f"{name}: {cure}, {counted(view.supply[color], 'cube')} left."]
    counts = view.cubes[color * CITY_COUNT : (color + 1) * CITY_COUNT]
    for cubes in range(3, fewest - 1, -1):
        if names := [city for city, count in zip(CITY_NAMES, counts, strict=True) if count == cubes]:
            sentences.append(f"{counted(cubes, 'cube')} in {listed(names)}.")
    return " ".join(sentences)


def describe(view: View) -> str:
    """The whole position, a topic to a line."""
    lines = [_turn(view), _tracks(view), _pawns(view), _stations(view)]
    if view.quarantined:
        lines.append(f"Quarantined: {_names(view.quarantined)}.")
    lines += [_disease(view, color, 1) for color in COLORS]
    return "\n".join([*lines, *_held(view), *_epidemic(view), *_at_risk(view, len(CITIES)), *_drawable(view)])


def alt_text(view: View) -> str:
    """As much of the position as fits a picture's description. The least infected cities go first."""
    opening = ["The board.", _turn(view), _tracks(view), _pawns(view), _stations(view), *_at_risk(view, 6)]
    opening += _epidemic(view)
    omissions = ("", "Cities with 1 cube are left out.", "Cities with 1 or 2 cubes are left out.")
    for fewest, omission in enumerate((*omissions, "Infected cities are left out."), 1):
        text = " ".join([*opening, *(_disease(view, color, fewest) for color in COLORS), omission]).rstrip()
        if len(text) <= ALT_TEXT_LIMIT:
            break
    return text
