"""Deals in words: at a table, on a challenge's card, and in the standings."""

from collections.abc import Mapping, Sequence

from bot.chat.controls import verbs
from bot.chat.page import DANGER, PRIMARY, Button, Page, in_rows, mention
from bot.chat.pages.log import quoted
from bot.chat.pages.scenario import scenario_lines
from bot.chat.scene import Scene
from bot.host import requests
from bot.host.deals import Deal
from bot.host.newcomers import CostsRanking
from bot.host.player import User
from bot.host.scores import League, Score
from bot.host.table import Table
from bot.store.standings import Standing
from render.words import capital, counted, listed

MOST_NAMED = 4
TEAMS_A_PAGE = 5
"""Of each league."""
_LEAGUES: dict[League, str] = {"unaided": "Teams", "aided": "With hints or computer seats"}


def name_of(deal: Deal) -> str:
    if deal.kind == "challenge":
        return f"the challenge {quoted(deal.name)}"
    return f"the daily deal of {deal.name}" if deal.kind == "daily" else f"deal `{deal.code}`"


def shape_of(deal: Deal) -> str:
    return f"{deal.difficulty.title()}, {deal.seats} seats"


def _described(deal: Deal) -> str:
    code = f", deal `{deal.code}`" if deal.name else ""
    return f"{name_of(deal)} ({shape_of(deal)}{code})"


def _closing(deal: Deal) -> list[str]:
    if deal.closes is None:
        return []
    return [f"Closing time: <t:{deal.closes:.0f}:f>. A game that begins later is not ranked."]


def deal_lines(table: Table) -> list[str]:
    """Which deal this is. Nothing in it tells of the cards."""
    if (deal := table.deal) is None:
        daily = "🃏 This table plays **the daily deal** for the difficulty and the seats that it begins with."
        return [daily] if table.daily else scenario_lines(table)
    if table.begun:
        return [f"-# This is {_described(deal)}."]
    return [" ".join([f"🃏 This table plays {_described(deal)}.", *_closing(deal)])]


def ranking_lines(scene: Scene) -> list[str]:
    """What a lobby's deal means for the people who are in it."""
    table, team = scene.table, scene.prospect
    if team is None:
        return [_all_new(table)] * table.daily
    name = name_of(team.deal) if table.fixed else _described(team.deal)
    if table.scenario:
        return [f"-# It shows the cards of {name}, so whoever plays it is not ranked on that deal."]
    if team.closed:
        return [f"⚠️ **Not ranked:** {name} has closed."]
    if not team.seen:
        return [_all_new(table)]
    spent = "Whoever is new to it and plays here uses up their one ranked try."
    return [f"⚠️ **Not ranked:** {name} is not new to {listed(map(mention, team.seen))}. {spent}"]


def _all_new(table: Table) -> str:
    apart = ", among those with hints or computer seats" * bool(table.computers)
    return f"Everybody here is new to it, so this team is **ranked**{apart}. Each has one try."


class WouldSee(CostsRanking):
    def __init__(self, question: CostsRanking, again: verbs.Verb) -> None:
        super().__init__(str(question))
        self.again = again


def anyway_button(question: CostsRanking, request: object, *, from_afar: bool) -> Button:
    if isinstance(question, WouldSee):
        return Button("Show it anyway", verbs.Anyway(question.again), DANGER)
    if isinstance(request, requests.Begin):
        return Button("Begin anyway", verbs.Anyway(verbs.Begin()), DANGER)
    join = verbs.JoinFromAfar() if from_afar else verbs.Join()
    return Button("Take the seat anyway", verbs.Anyway(join), DANGER)


def result_text(score: Score) -> str:
    if score.won:
        return f"won in {counted(score.turns, 'turn')}"
    return f"lost with {counted(score.cures, 'cure')}"


def score_text(score: Score) -> str:
    return f"{result_text(score)}, {counted(score.outbreaks, 'outbreak')}, {counted(score.cubes, 'cube')}"


def team_text(people: Sequence[User]) -> str:
    more = [f"and {len(people) - MOST_NAMED} more"] * (len(people) > MOST_NAMED)
    return " ".join([*map(mention, people[:MOST_NAMED]), *more]) or "forgotten players"


def _ordinal(number: int) -> str:
    ending = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def _computers(score: Score) -> str:
    return f"🤖 A table of computers {score_text(score)}."


def closing_lines(scene: Scene) -> list[str]:
    """The team's place, and how the computers did."""
    deal, placing = scene.table.deal, scene.placing
    if deal is None or placing is None:
        return deal_lines(scene.table)
    if placing.league == "repeat":
        place = f"Not ranked: somebody here had played or seen {_described(deal)} before."
    elif placing.league == "late":
        place = f"Not ranked: {_described(deal)} had closed when this game began."
    else:
        apart = " with hints or computer seats" * (placing.league == "aided")
        won = scene.table.position.ending == "won"
        rank = f"{'🏅 ' * won}**{_ordinal(placing.place)} place** of {placing.teams} teams"
        if placing.teams == 1:
            rank = "**1st place**, as the only team" if won else "The only team"
        place = f"{rank}{apart} so far, on {_described(deal)}."
    waiting = "🤖 A table of computers is still to play this deal. Its result will stand here."
    return [place, _computers(scene.computers) if scene.computers else waiting]


def challenge_card(deal: Deal) -> Page:
    lines = [
        f"🏆 **A Pandemic challenge:** {quoted(deal.name)}",
        f"{shape_of(deal)}. Every table gets the same roles, cards and shuffles. Your first game counts.",
        *_closing(deal),
        f"-# `/pandemic start deal:{deal.code}` starts a table too.",
    ]
    buttons = [
        Button("Start a table", verbs.PlayDeal(deal.code, in_thread=True), PRIMARY),
        Button("Standings", verbs.Standings(deal.code)),
    ]
    return Page("\n".join(lines), in_rows(buttons), public=True)


def closed_card(deal: Deal, standings: Page, still_playing: int) -> Page:
    """What a challenge's card turns into."""
    waiting = f" Still to end: {counted(still_playing, 'ranked game')}." * bool(still_playing)
    buttons = [
        Button("Standings", verbs.Standings(deal.code)),
        Button("Play it unranked", verbs.PlayDeal(deal.code, in_thread=True, even_if_closed=True)),
    ]
    return Page(f"🏆 **This challenge has closed.**{waiting}\n{standings.text}", in_rows(buttons))


def closed_page(deal: Deal, play_anyway: verbs.PlayDeal) -> Page:
    text = f"{capital(name_of(deal))} closed <t:{deal.closes:.0f}:R>, so a new game on it is not ranked."
    buttons = [Button("Standings", verbs.Standings(deal.code)), Button("Play it unranked", play_anyway)]
    return Page(text, in_rows(buttons))


def standings_page(
    deal: Deal, leagues: Mapping[League, tuple[int, Sequence[Standing]]], computers: Score | None, page: int
) -> Page:
    """Each league comes with its number of teams, and those of this page."""
    lines = [f"**Standings** of {_described(deal)}", *(f"-# {line}" for line in _closing(deal))]
    for league, (teams, shown) in leagues.items():
        lines += [f"__{_LEAGUES[league]}__ ({teams})"] * bool(shown)
        for each in shown:
            place = f"**{_ordinal(each.place)}** " * (each.score.won or teams > 1)
            lines.append(f"{place}{team_text(each.people)}: {score_text(each.score)}")
    most = max(teams for teams, _ in leagues.values())
    if not most:
        lines.append("No team that was new to this deal has finished it yet.")
    if computers and most:  # Before that, it would be the first word on how hard the deal is.
        lines.append(_computers(computers))
    buttons = [Button("◀ Higher", verbs.Standings(deal.code, page - 1))] if page else []
    if most > (page + 1) * TEAMS_A_PAGE:
        buttons.append(Button("Lower ▶", verbs.Standings(deal.code, page + 1)))
    return Page("\n".join(lines), in_rows(buttons))


def which_standings(deals: Sequence[Deal]) -> Page:
    lines = [f"{number}. {capital(_described(deal))}" for number, deal in enumerate(deals, 1)]
    buttons = [Button(f"Standings {n}", verbs.Standings(deal.code)) for n, deal in enumerate(deals, 1)]
    return Page("\n".join(["The standings of which deal?", *lines]), in_rows(buttons))
