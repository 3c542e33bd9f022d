"""Which deal a table plays, and what that means for its ranking."""

from collections.abc import Sequence

from bot.host.deals import Deal
from bot.host.player import User
from bot.host.scores import Score
from bot.host.table import Table
from bot.store.standings import Placing
from bot.ui.scene import Scene
from bot.ui.words import mention, name_of, scenario_name, shape_of
from engine.language import Phrase, _, listed, ngettext, ordinal, pgettext

MOST_NAMED = 4


def described(deal: Deal) -> str:
    """With its difficulty and seats. It has the forms of its name."""
    name, details = name_of(deal), [shape_of(deal), *[_("deal `{code}`", code=deal.code)] * bool(deal.name)]
    return Phrase(lambda form: f"{name:{form}} ({', '.join(map(str, details))})")


def closing_line(deal: Deal) -> list[str]:
    if deal.closes is None:
        return []
    return [
        _("Closing time: {time}. A game that begins later is not ranked.", time=f"<t:{deal.closes:.0f}:f>")
    ]


def deal_lines(table: Table) -> list[str]:
    """Which deal this is. Nothing in it tells of the cards."""
    if (deal := table.deal) is None:
        daily = _(
            "🃏 This table plays **the daily deal** for the difficulty and the seats that it begins with."
        )
        return [daily] if table.daily else scenario_lines(table)
    if table.begun:
        return [_("-# This is {deal}.", deal=described(deal))]
    return [" ".join([_("🃏 This table plays {deal}.", deal=described(deal)), *closing_line(deal)])]


def ranking_lines(scene: Scene) -> list[str]:
    """What a lobby's deal means for the people who are in it."""
    table, team = scene.table, scene.prospect
    if team is None:
        return [_all_new(table)] * table.daily
    name = name_of(team.deal) if table.fixed else described(team.deal)
    if table.scenario:
        return [
            _("-# It shows the cards of {deal}, so whoever plays it is not ranked on that deal.", deal=name)
        ]
    if team.closed:
        return [_("⚠️ **Not ranked:** {deal} has closed.", deal=name)]
    if not team.seen:
        return [_all_new(table)]
    warning = _(
        "⚠️ **Not ranked:** {deal} is not new to {players}. "
        "Whoever is new to it and plays here uses up their one ranked try.",
        deal=name,
        players=listed(map(mention, team.seen)),
    )
    return [warning]


def _all_new(table: Table) -> str:
    if table.computers:
        return _(
            "Everybody here is new to it, so this team is **ranked**, among those with hints or computer "
            "seats. Each has one try."
        )
    return _("Everybody here is new to it, so this team is **ranked**. Each has one try.")


def result_text(score: Score) -> str:
    if score.won:
        # Translators: A game's result in a list, with no subject. So is "lost with {n} cures".
        return ngettext("won in {n} turn", "won in {n} turns", score.turns)
    return ngettext("lost with {n} cure", "lost with {n} cures", score.cures)


def score_text(score: Score) -> str:
    if score.conceded:
        return ", ".join([result_text(score), pgettext("a game's result", "conceded")])
    outbreaks = ngettext("{n} outbreak", "{n} outbreaks", score.outbreaks)
    return ", ".join([result_text(score), outbreaks, ngettext("{n} cube", "{n} cubes", score.cubes)])


def team_text(people: Sequence[User]) -> str:
    named, more = " ".join(map(mention, people[:MOST_NAMED])), len(people) - MOST_NAMED
    if more > 0:
        return ngettext("{players} and {n} more", "{players} and {n} more", more, players=named)
    # Translators: In place of a team whose people have all used `/pandemic forget-me`.
    return named or _("forgotten players")


def computers_line(score: Score) -> str:
    # Translators: {result} is such as "won in 12 turns, 3 outbreaks, 20 cubes".
    return _("🤖 A table of computers: {result}.", result=score_text(score))


def _place_line(placing: Placing, won: bool, deal: str) -> str:
    if placing.league == "repeat":
        return _("Not ranked: somebody here had played or seen {deal} before.", deal=deal)
    if placing.league == "late":
        return _("Not ranked: {deal} had closed when this game began.", deal=deal)
    aided = placing.league == "aided"
    if placing.teams > 1:
        places = {"place": ordinal(placing.place), "deal": deal}
        if aided:
            line = ngettext(
                "**{place} place** of {n} team with hints or computer seats so far, on {deal}.",
                "**{place} place** of {n} teams with hints or computer seats so far, on {deal}.",
                placing.teams,
                **places,
            )
        else:
            # Translators: {place} is an ordinal, such as "2nd".
            line = ngettext(
                "**{place} place** of {n} team so far, on {deal}.",
                "**{place} place** of {n} teams so far, on {deal}.",
                placing.teams,
                **places,
            )
        return f"🏅 {line}" if won else line
    if won and aided:
        return _("**1st place**, as the only team with hints or computer seats so far, on {deal}.", deal=deal)
    if won:
        return _("**1st place**, as the only team so far, on {deal}.", deal=deal)
    if aided:
        return _("The only team with hints or computer seats so far, on {deal}.", deal=deal)
    return _("The only team so far, on {deal}.", deal=deal)


def closing_lines(scene: Scene) -> list[str]:
    """The team's place, and how the computers did."""
    deal, placing = scene.table.deal, scene.placing
    if deal is None or placing is None:
        return deal_lines(scene.table)
    place = _place_line(placing, scene.table.position.ending == "won", described(deal))
    waiting = _("🤖 A table of computers is still to play this deal. Its result will stand here.")
    return [place, computers_line(scene.computers) if scene.computers else waiting]


def scenario_lines(table: Table) -> list[str]:
    if table.scenario is None:
        return []
    # Translators: {kind_of_game} is such as "a lesson" or "a second try".
    line = _(
        "-# This is {kind_of_game}, and counts in no statistics or standings.",
        kind_of_game=scenario_name(table),
    )
    if (turn := table.scenario.from_turn) and not table.begun:
        return [_("🔁 From turn {turn} of an earlier game, with both decks reshuffled.", turn=turn), line]
    if table.scenario.kind == "record" and not table.begun:
        return [_("📄 From the end of a record. The decks lie as in its file."), line]
    if table.status == "abandoned" and table.begun and not table.view().layers:
        return [_("The Infection deck of this position has run out."), line]
    return [line]
