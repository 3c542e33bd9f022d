"""The state of the game in a few words, and what is about to run out."""

from engine.deal import largest_city
from engine.pieces import LOSING_OUTBREAK, RESILIENT_POPULATION
from engine.state import Phase, Position
from engine.view import View
from engine.world import COLORS
from render.words import counted, disease, listed, marked

LOW_SUPPLY = 5
FEW_TURNS = 3
MANY_OUTBREAKS = LOSING_OUTBREAK - 2


def tracks(view: View) -> str:
    cured = [disease(color) for color in COLORS if view.is_cured(color)]
    return " · ".join(
        [
            f"Cured: {listed(cured) if cured else 'none'}",
            f"Outbreaks {view.outbreaks}/{LOSING_OUTBREAK}",
            f"Epidemics {view.epidemics}/{view.epidemics_in_game}",
            f"{counted(view.deck_size, 'card')} left",
        ]
    )


def warnings(view: View) -> list[str]:
    lines = [
        f"{counted(left, f'{disease(color)} cube')} left in the supply."
        for color, left in enumerate(view.supply)
        if left <= LOW_SUPPLY
    ]
    # Turns with actions that are still to come after this one.
    later = view.turns_left - 1 if view.step == "actions" else view.turns_left
    if later < FEW_TURNS:
        when = f"{counted(later, 'more turn')} after this one" if later else "this is the last turn"
        lines.append(f"The Player deck is nearly out: {when}.")
    if view.outbreaks >= MANY_OUTBREAKS:
        lines.append(f"{counted(LOSING_OUTBREAK - view.outbreaks, 'more outbreak')} would lose the game.")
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
        return "before the draw"
    if names_intensify(view):
        return "before Intensify"
    if view.epidemics_waiting:
        return "before the second Epidemic"
    if view.infected:
        return f"before Infection card {view.infected + 1} of {view.rate}"
    return f"before the Infect step ({'skipped tonight' if view.quiet_night else counted(view.rate, 'card')})"


def first_player(start: Position) -> str:
    """Names the card that decided who starts, which the deal shows to the table."""
    city = largest_city(start.told)
    reason = "" if city is None else f", since the largest city dealt is {marked(city)}"
    return f"The {start.roles[start.active]} starts{reason}."
