"""The state of the game in a few words, and what is about to run out."""

from engine.deal import largest_city
from engine.language import _, listed, ngettext, role_name
from engine.pieces import LOSING_OUTBREAK, RESILIENT_POPULATION
from engine.state import Phase, Position
from engine.view import View
from engine.world import COLORS
from render.words import disease, marked

LOW_SUPPLY = 5
FEW_TURNS = 3
MANY_OUTBREAKS = LOSING_OUTBREAK - 2


def tracks(view: View) -> str:
    cured = [disease(color) for color in COLORS if view.is_cured(color)]
    return " · ".join(
        [
            _("Cured: {colors}", colors=listed(cured)) if cured else _("Cured: none"),
            _("Outbreaks {number}/{most}", number=view.outbreaks, most=LOSING_OUTBREAK),
            _("Epidemics {number}/{most}", number=view.epidemics, most=view.epidemics_in_game),
            ngettext("{n} card left", "{n} cards left", view.deck_size),
        ]
    )


def warnings(view: View) -> list[str]:
    lines = [
        ngettext(
            "{n} {color} cube left in the supply.",
            "{n} {color} cubes left in the supply.",
            left,
            color=disease(color),
        )
        for color, left in enumerate(view.supply)
        if left <= LOW_SUPPLY
    ]
    # Turns with actions that are still to come after this one.
    later = view.turns_left - 1 if view.step == "actions" else view.turns_left
    if not later:
        lines.append(_("The Player deck is nearly out: this is the last turn."))
    elif later < FEW_TURNS:
        lines.append(
            ngettext(
                "The Player deck is nearly out: {n} more turn after this one.",
                "The Player deck is nearly out: {n} more turns after this one.",
                later,
            )
        )
    if view.outbreaks >= MANY_OUTBREAKS:
        left = LOSING_OUTBREAK - view.outbreaks
        lines.append(
            ngettext(
                "{n} more outbreak would lose the game.", "{n} more outbreaks would lose the game.", left
            )
        )
    return [f"⚠️ {line}" for line in lines]


def names_intensify(view: View) -> bool:
    """The game stops before Intensify only for Resilient Population, so saying so gives its holder away."""
    known = any(view.events(seat) >> RESILIENT_POPULATION & 1 for seat in view.seats)
    return view.step == "intensify" and (view.open_hands or known)


def told_phase(view: View) -> Phase:
    """The phase, where a stop before Intensify that must not be named passes for the stop after it."""
    if view.phase != "intensify" or names_intensify(view):
        return view.phase
    return "epidemic" if view.epidemics_waiting else "infect"


def window(view: View) -> str:
    """When an Event played now would land."""
    if view.step == "actions":
        # Translators: this and the other "before …" fill {when}, as in "Play an Event {when}, or pass?"
        return _("before the draw")
    if names_intensify(view):
        return _("before Intensify")
    if view.epidemics_waiting:
        return _("before the second Epidemic")
    if view.infected:
        return _("before Infection card {number} of {total}", number=view.infected + 1, total=view.rate)
    if view.quiet_night:
        return _("before the Infect step (skipped tonight)")
    return ngettext("before the Infect step ({n} card)", "before the Infect step ({n} cards)", view.rate)


def first_player(start: Position) -> str:
    """Names the card that decided who starts, which the deal shows to the table."""
    city, role = largest_city(start.told), role_name(start.roles[start.active])
    if city is None:
        return _("{role:The} starts.", role=role)
    return _("{role:The} starts, since the largest city dealt is {city}.", role=role, city=marked(city))
