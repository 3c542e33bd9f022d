"""The odds as a list that says what each figure assumes."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import groupby

from engine.advisor.odds import Odds
from engine.infection import CITY_LIMIT, protection
from engine.language import _, lazy, ngettext, percent
from engine.view import View
from engine.world import CITY_COUNT, COLOR_OF, City
from render.status import names_intensify
from render.words import in_order, marked

LIMIT = 1900
GAME_OVER = lazy("The game is over, so no more cards will be drawn.")
FULL, PROTECTED = "⚠️", "🛡️"
_LEGEND = {FULL: lazy("three cubes"), PROTECTED: lazy("protected or eradicated, so its card does nothing")}


def describe_odds(view: View, odds: Odds) -> str:
    """Discord markdown of at most `LIMIT` characters."""
    if view.ending:
        return GAME_OVER()
    if view.step == "actions" and view.deck_size < 2:
        return _(
            "The Player deck cannot supply two cards. "
            "Unless this turn's actions win, the draw loses the game."
        )
    texts = (_describe(view, odds, longest) for longest in range(CITY_COUNT, -1, -1))
    return next(text for text in texts if len(text.encode("utf-16-le")) // 2 <= LIMIT)


def _describe(view: View, odds: Odds, longest: int) -> str:
    sections = [_next_draw(view, odds), _infect_step(view, odds, longest), _if_epidemic(view, odds, longest)]
    text = "\n\n".join("\n".join(lines) for lines in sections if lines)
    notes = []
    if legend := [f"{flag} {meaning()}" for flag, meaning in _LEGEND.items() if flag in text]:
        notes.append(" · ".join(legend))
    notes.append(_("Assumes today's board, no more actions or Events, and a step that runs to its end."))
    if view.merged:
        notes.append(_("The Infect step's figures are estimates: two unseen Forecasts count as one shuffle."))
    elif view.mixed:
        notes.append(_("Cards arranged by a Forecast that you did not see count as shuffled."))
    elif view.phase == "arrange":
        notes.append(_("The Forecast's cards count in the order they have now."))
    # In italics, since not every client shows subtext inside an embed.
    return text + "\n" + "".join(f"\n*{note}*" for note in notes)


def _next_draw(view: View, odds: Odds) -> list[str]:
    if view.deck_size < 2:
        return [_("**Next turn's draw** loses the game: the Player deck cannot supply two cards.")]
    if view.step == "actions":
        return [_("**Epidemic in this turn's draw: {chance}**", chance=percent(odds.epidemic))]
    return [_("**Epidemic in next turn's draw: {chance}**", chance=percent(odds.epidemic))]


def _infect_step(view: View, odds: Odds, longest: int) -> list[str]:
    if not odds.cards:
        return [_("**The coming Infect step** is skipped by One Quiet Night.")]
    if odds.if_epidemic and odds.epidemic == 1:
        return []
    outbreak = _("At least one outbreak: **{chance}**", chance=percent(odds.outbreak))
    return [_title(view, odds), f"- {outbreak}", *_cities(view, odds.cities, longest)]


def _title(view: View, odds: Odds) -> str:
    cards = ngettext("{n} card", "{n} cards", odds.cards)
    if view.infected:
        return _("**The rest of this Infect step** ({cards})", cards=cards)
    if odds.if_epidemic:
        return _("**The coming Infect step** ({cards}), if no Epidemic comes first", cards=cards)
    if view.epidemics_waiting:
        return _("**The coming Infect step** ({cards}), after the second Epidemic", cards=cards)
    if names_intensify(view):
        return _(
            "**The coming Infect step** ({cards}), after Intensify puts the discard pile on top", cards=cards
        )
    return _("**The coming Infect step** ({cards})", cards=cards)


def _if_epidemic(view: View, odds: Odds, longest: int) -> list[str]:
    if (outlook := odds.if_epidemic) is None:
        return []
    lines = [
        _("**With the Epidemic**") if odds.epidemic == 1 else _("**If an Epidemic comes**"),
        "- " + _("Its own city breaks out: **{chance}**", chance=percent(outlook.epidemic_outbreak)),
    ]
    if odds.cards:
        lines.append(
            "- "
            + _(
                "At least one outbreak in the Infect step after it: **{chance}**",
                chance=percent(outlook.outbreak),
            )
        )
    return lines + _cities(view, outlook.cities, min(longest, CITY_COUNT // 2))


def _cities(view: View, chances: Mapping[City, Fraction], longest: int) -> list[str]:
    """A line for each figure. A group of more than `longest` cities names only the few that are full."""
    lines: list[str] = []
    for figure, group in groupby(chances, lambda city: percent(chances[city])):
        cities = sorted(in_order(group), key=lambda city: not _is_full(view, city))
        named = (
            cities if len(cities) <= longest else [city for city in cities[:longest] if _is_full(view, city)]
        )
        names = [_flagged(view, city) for city in named]
        if rest := len(cities) - len(named):
            if named or lines:
                names.append(ngettext("{n} other city", "{n} other cities", rest))
            else:
                names.append(ngettext("{n} city", "{n} cities", rest))
        drawn = ngettext(
            "Drawn, **{chance}**: {cities}",
            "Drawn, **{chance}** each: {cities}",
            len(cities),
            chance=figure,
            cities=", ".join(names),
        )
        lines.append(f"- {drawn}")
    return lines


def _is_full(view: View, city: City) -> bool:
    return view.count(city, COLOR_OF[city]) == CITY_LIMIT


def _flagged(view: View, city: City) -> str:
    flags = FULL if _is_full(view, city) else ""
    flags += PROTECTED if protection(view, city, COLOR_OF[city]) else ""
    return f"{marked(city)} {flags}".rstrip()
