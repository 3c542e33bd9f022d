"""What the coming Infect step puts at risk, and what an Event could do about it."""

from collections.abc import Iterable

from engine.advisor.odds import breaking
from engine.advisor.threats import Threats, threats
from engine.language import _, listed, ngettext, percent, role_name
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
from render.words import in_order, marked

MOST_NAMES = 3


def at_risk(view: View) -> str:
    """One line. In a channel, give it an onlooker's View: a seat's may know a private Forecast."""
    if view.ending:
        return ""
    if _draw_loses(view):
        return _("⚠️ The draw loses the game: the Player deck cannot supply two cards.")
    coming = threats(view)
    parts, chance = [_outbreaks(view, coming)], percent(coming.epidemic)
    if view.step == "actions":
        parts.append(_("Epidemic this turn: {chance}", chance=chance))
    elif view.deck_size >= 2:
        parts.append(_("Epidemic next turn: {chance}", chance=chance))
    return " · ".join(parts)


def _outbreaks(view: View, coming: Threats) -> str:
    if not coming.cards:
        return _("🌙 The coming Infect step is skipped")
    names = _few(f"{marked(city)} {percent(chance)}" for city, chance in coming.outbreaks.items())
    if coming.epidemic_first:
        names.append(_("the coming Epidemic's city"))
    if names:
        return _("⚠️ Could break out: {cities}", cities=", ".join(names))
    if view.step == "actions" and coming.epidemic:
        return _("No outbreak without an Epidemic")
    return _("No city can break out this turn")


def what_it_could_do(view: View, event: Card) -> str:
    """One sentence on what this Event would do if it were played now."""
    if view.ending:
        return _("The game is over.")
    if _draw_loses(view) and not (view.actions_left and event in (AIRLIFT, GOVERNMENT_GRANT)):
        return _("Cannot save the game: the Player deck cannot supply two cards.")
    return _EVENTS[event](view, threats(view))


def _one_quiet_night(view: View, coming: Threats) -> str:
    if view.quiet_night:
        return _("Cannot be played while an earlier One Quiet Night is waiting to take effect.")
    if view.infected and view.deck_size >= 2:
        return _("Too late for this Infect step: only next turn's step is canceled.")
    if view.infected:
        return _("Too late for this Infect step: no other will come.")
    cards, cities = ngettext("{n} card", "{n} cards", coming.cards), _any_of(coming.outbreaks)
    epidemic = _epidemic_may_come_first(view, coming)
    if cities and epidemic:
        return _(
            "Skips the coming Infect step ({cards}), in which {cities} could break out, "
            "but stops no Epidemic.",
            cards=cards,
            cities=cities,
        )
    if cities:
        return _(
            "Skips the coming Infect step ({cards}), in which {cities} could break out.",
            cards=cards,
            cities=cities,
        )
    if epidemic:
        return _("Skips the coming Infect step ({cards}), but stops no Epidemic.", cards=cards)
    return _("Skips the coming Infect step ({cards}).", cards=cards)


def _forecast(view: View, coming: Threats) -> str:
    if view.step == "intensify" or coming.epidemic_first:
        return _(
            "Reorders the top six Infection cards, but Intensify will bury them: it does more afterward."
        )
    if not coming.cards:
        return _("Reorders the top six Infection cards, of which none is drawn this turn.")
    cities, epidemic = _any_of(coming.outbreaks), _epidemic_may_come_first(view, coming)
    if cities and epidemic:
        return _(
            "Reorders the top six Infection cards, which could put off an outbreak in {cities}, "
            "unless an Epidemic buries them.",
            cities=cities,
        )
    if cities:
        return _(
            "Reorders the top six Infection cards, which could put off an outbreak in {cities}.",
            cities=cities,
        )
    if epidemic:
        return _("Reorders the top six Infection cards, unless an Epidemic buries them.")
    return _("Reorders the top six Infection cards.")


def _resilient_population(view: View, _coming: Threats) -> str:
    if not view.infection_discard:
        return _("Has nothing to remove: the Infection discard pile is empty.")
    full = _any_of(in_order(members(breaking(view, bits(view.infection_discard)))))
    if view.step == "intensify" and full:
        return _(
            "Keeps one discarded card, such as {cities}, from going back on top of the deck now.", cities=full
        )
    if view.step == "intensify":
        return _("Keeps one discarded card from going back on top of the deck now.")
    if view.epidemics == view.epidemics_in_game:
        return _("Changes nothing: no Epidemic is left to bring a discarded card back.")
    if full:
        return _(
            "Keeps one discarded card, such as {cities}, from coming back at the next Epidemic, "
            "and changes nothing until then.",
            cities=full,
        )
    return _(
        "Keeps one discarded card from coming back at the next Epidemic, and changes nothing until then."
    )


def _airlift(view: View, coming: Threats) -> str:
    if coming.outbreaks and QUARANTINE_SPECIALIST in view.roles:
        return _(
            "Could fly the Quarantine Specialist in to protect {cities}.", cities=_any_of(coming.outbreaks)
        )
    cured = [city for city in coming.outbreaks if view.is_cured(COLOR_OF[city])]
    if cured and MEDIC in view.roles:
        return _("Could fly the Medic in to clear {cities}.", cities=_any_of(cured))
    if _still_acting(view):
        return _("Moves any pawn anywhere, in time for the {role}'s next action.", role=_acts_next(view))
    return _("Moves any pawn anywhere, in time for the {role}'s turn.", role=_acts_next(view))


def _government_grant(view: View, _coming: Threats) -> str:
    if _still_acting(view):
        return _(
            "Stops no cubes, but builds a research station anywhere, in time for the {role}'s next action.",
            role=_acts_next(view),
        )
    return _(
        "Stops no cubes, but builds a research station anywhere, in time for the {role}'s turn.",
        role=_acts_next(view),
    )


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


def _still_acting(view: View) -> bool:
    return view.step == "actions" and view.actions_left > 0


def _acts_next(view: View) -> str:
    return role_name(view.roles[view.active if _still_acting(view) else (view.active + 1) % len(view.roles)])


def _few(names: Iterable[str]) -> list[str]:
    every = list(names)
    if len(every) <= MOST_NAMES + 1:
        return every
    # Translators: It ends a list of cities.
    return [*every[:MOST_NAMES], ngettext("{n} more", "{n} more", len(every) - MOST_NAMES)]


def _any_of(cities: Iterable[City]) -> str:
    """Empty for none."""
    return listed(_few(map(marked, cities)), "or")
