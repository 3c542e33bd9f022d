"""Which deal a table plays, and what that means for its ranking."""

from collections.abc import Sequence

from bot.host.deals import Deal
from bot.host.player import User
from bot.host.scores import Score
from bot.host.table import Table
from bot.ui.scene import Scene
from bot.ui.words import mention, name_of, scenario_name, shape_of
from render.words import counted, listed

MOST_NAMED = 4


def described(deal: Deal) -> str:
    code = f", deal `{deal.code}`" if deal.name else ""
    return f"{name_of(deal)} ({shape_of(deal)}{code})"


def closing_line(deal: Deal) -> list[str]:
    if deal.closes is None:
        return []
    return [f"Closing time: <t:{deal.closes:.0f}:f>. A game that begins later is not ranked."]


def deal_lines(table: Table) -> list[str]:
    """Which deal this is. Nothing in it tells of the cards."""
    if (deal := table.deal) is None:
        daily = "🃏 This table plays **the daily deal** for the difficulty and the seats that it begins with."
        return [daily] if table.daily else scenario_lines(table)
    if table.begun:
        return [f"-# This is {described(deal)}."]
    return [" ".join([f"🃏 This table plays {described(deal)}.", *closing_line(deal)])]


def ranking_lines(scene: Scene) -> list[str]:
    """What a lobby's deal means for the people who are in it."""
    table, team = scene.table, scene.prospect
    if team is None:
        return [_all_new(table)] * table.daily
    name = name_of(team.deal) if table.fixed else described(team.deal)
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


def result_text(score: Score) -> str:
    if score.won:
        return f"won in {counted(score.turns, 'turn')}"
    return f"lost with {counted(score.cures, 'cure')}"


def score_text(score: Score) -> str:
    if score.conceded:
        return f"{result_text(score)}, conceded"
    return f"{result_text(score)}, {counted(score.outbreaks, 'outbreak')}, {counted(score.cubes, 'cube')}"


def team_text(people: Sequence[User]) -> str:
    more = [f"and {len(people) - MOST_NAMED} more"] * (len(people) > MOST_NAMED)
    return " ".join([*map(mention, people[:MOST_NAMED]), *more]) or "forgotten players"


def ordinal(number: int) -> str:
    ending = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def computers_line(score: Score) -> str:
    return f"🤖 A table of computers {score_text(score)}."


def closing_lines(scene: Scene) -> list[str]:
    """The team's place, and how the computers did."""
    deal, placing = scene.table.deal, scene.placing
    if deal is None or placing is None:
        return deal_lines(scene.table)
    if placing.league == "repeat":
        place = f"Not ranked: somebody here had played or seen {described(deal)} before."
    elif placing.league == "late":
        place = f"Not ranked: {described(deal)} had closed when this game began."
    else:
        apart = " with hints or computer seats" * (placing.league == "aided")
        won = scene.table.position.ending == "won"
        rank = f"{'🏅 ' * won}**{ordinal(placing.place)} place** of {placing.teams} teams"
        if placing.teams == 1:
            rank = "**1st place**, as the only team" if won else "The only team"
        place = f"{rank}{apart} so far, on {described(deal)}."
    waiting = "🤖 A table of computers is still to play this deal. Its result will stand here."
    return [place, computers_line(scene.computers) if scene.computers else waiting]


def scenario_lines(table: Table) -> list[str]:
    if table.scenario is None:
        return []
    lines = [f"-# This is {scenario_name(table)}, and counts in no statistics or standings."]
    if table.scenario.from_turn and not table.begun:
        lines.insert(
            0, f"🔁 From turn {table.scenario.from_turn} of an earlier game, with both decks reshuffled."
        )
    elif table.scenario.kind == "record" and not table.begun:
        lines.insert(0, "📄 From the end of a record. The decks lie as in its file.")
    elif table.status == "abandoned" and table.begun and not table.view().layers:
        lines.insert(0, "The Infection deck of this position has run out.")
    return lines
