"""What the coming Infect step puts at risk, and what an Event could do about it."""

from collections.abc import Iterable

from engine.advisor.odds import breaking
from engine.advisor.threats import Threats, threats
from engine.pieces import (
    AIRLIFT,
    FORECAST,
    GOVERNMENT_GRANT,
    MEDIC,
    ONE_QUIET_NIGHT,
    QUARANTINE_SPECIALIST,
    RESILIENT_POPULATION,
    Card,
)
from engine.view import View
from engine.world import COLOR_OF, City, bits, members
from render.words import SHORT_DECK, counted, listed, marked, percent

MOST_NAMES = 3


def at_risk(view: View) -> str:
    """One line. In a channel, give it an onlooker's View: a seat's may know a private Forecast."""
    if view.ending:
        return ""
    if _draw_loses(view):
        return f"⚠️ The draw loses the game: {SHORT_DECK}."
    coming = threats(view)
    whose = "this turn" if view.step == "actions" else "next turn"
    epidemic = f" · Epidemic {whose}: {percent(coming.epidemic)}" if view.deck_size >= 2 else ""
    return _outbreaks(view, coming) + epidemic


def _outbreaks(view: View, coming: Threats) -> str:
    if not coming.cards:
        return "🌙 The coming Infect step is skipped"
    names = _few(f"{marked(city)} {percent(chance)}" for city, chance in coming.outbreaks.items())
    if coming.epidemic_first:
        names.append("the coming Epidemic's city")
    if names:
        return f"⚠️ Could break out: {', '.join(names)}"
    if view.step == "actions" and coming.epidemic:
        return "No outbreak without an Epidemic"
    return "No city can break out this turn"


def what_it_could_do(view: View, event: Card) -> str:
    """One sentence on what this Event would do if it were played now."""
    if view.ending:
        return "The game is over."
    if _draw_loses(view) and not (view.actions_left and event in (AIRLIFT, GOVERNMENT_GRANT)):
        return f"Cannot save the game: {SHORT_DECK}."
    return _EVENTS[event](view, threats(view))


def _one_quiet_night(view: View, coming: Threats) -> str:
    if view.quiet_night:
        return "Cannot be played while an earlier One Quiet Night is waiting to take effect."
    if view.infected:
        later = "only next turn's step is canceled" if view.deck_size >= 2 else "no other will come"
        return f"Too late for this Infect step: {later}."
    step = f"Skips the coming Infect step ({counted(coming.cards, 'card')})"
    if coming.outbreaks:
        step += f", in which {_any_of(coming.outbreaks)} could break out"
    return step + (", but stops no Epidemic." if _epidemic_may_come_first(view, coming) else ".")


def _forecast(view: View, coming: Threats) -> str:
    reorders = "Reorders the top six Infection cards"
    if view.step == "intensify" or coming.epidemic_first:
        return f"{reorders}, but Intensify will bury them: it does more afterward."
    if not coming.cards:
        return f"{reorders}, of which none is drawn this turn."
    if coming.outbreaks:
        reorders += f", which could put off an outbreak in {_any_of(coming.outbreaks)}"
    return reorders + (", unless an Epidemic buries them." if _epidemic_may_come_first(view, coming) else ".")


def _resilient_population(view: View, _: Threats) -> str:
    if not view.infection_discard:
        return "Has nothing to remove: the Infection discard pile is empty."
    full = members(breaking(view, bits(view.infection_discard)))
    card = f"one discarded card, such as {_any_of(full)}," if full else "one discarded card"
    if view.step == "intensify":
        return f"Keeps {card} from going back on top of the deck now."
    if view.epidemics == view.epidemics_in_game:
        return "Changes nothing: no Epidemic is left to bring a discarded card back."
    return f"Keeps {card} from coming back at the next Epidemic, and changes nothing until then."


def _airlift(view: View, coming: Threats) -> str:
    if coming.outbreaks and QUARANTINE_SPECIALIST in view.roles:
        return f"Could fly the Quarantine Specialist in to protect {_any_of(coming.outbreaks)}."
    cured = [city for city in coming.outbreaks if view.is_cured(COLOR_OF[city])]
    if cured and MEDIC in view.roles:
        return f"Could fly the Medic in to clear {_any_of(cured)}."
    return f"Moves any pawn anywhere, in time for {_next_actions(view)}."


def _government_grant(view: View, _: Threats) -> str:
    return f"Stops no cubes, but builds a research station anywhere, in time for {_next_actions(view)}."


_EVENTS = {
    AIRLIFT: _airlift,
    FORECAST: _forecast,
    GOVERNMENT_GRANT: _government_grant,
    ONE_QUIET_NIGHT: _one_quiet_night,
    RESILIENT_POPULATION: _resilient_population,
}


def _draw_loses(view: View) -> bool:
    return view.step == "actions" and view.deck_size < 2


def _epidemic_may_come_first(view: View, coming: Threats) -> bool:
    return coming.epidemic_first or (view.step == "actions" and coming.epidemic > 0)


def _next_actions(view: View) -> str:
    if view.step == "actions" and view.actions_left:
        return f"the {view.roles[view.active]}'s next action"
    return f"the {view.roles[(view.active + 1) % len(view.roles)]}'s turn"


def _few(names: Iterable[str]) -> list[str]:
    every = list(names)
    return every if len(every) <= MOST_NAMES + 1 else [*every[:MOST_NAMES], f"{len(every) - MOST_NAMES} more"]


def _any_of(cities: Iterable[City]) -> str:
    return listed(_few(map(marked, cities)), "or")
