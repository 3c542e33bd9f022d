"""A server's finished games, from anywhere in it."""

from collections.abc import Callable, Container, Sequence
from contextlib import suppress

from bot.features.deals.lines import result_text, team_text
from bot.features.deals.playing import retry_game
from bot.features.history.export import export_record
from bot.features.looks.log import past_log
from bot.features.review.review import open_review
from bot.host.scores import Score
from bot.host.table import Table
from bot.store.games import Damaged
from bot.ui.arguments import Large
from bot.ui.context import Context, Outcome, made_at
from bot.ui.control_ids import Press
from bot.ui.controls import control
from bot.ui.page import Button, Menu, Option, Page, Row, in_rows
from bot.ui.words import DIFFICULTY_NAMES, mention, scenario_name
from engine.language import _, labeled, pgettext


@control("history")
async def list_games(ctx: Context, player: Large = 0, before: Large = 0) -> Outcome:
    """By default, everyone's. `before` is the last game of the page before."""
    standings, (guild, _channel) = ctx.service.standings, ctx.place()
    games = await standings.finished(guild, player, before, GAMES_A_PAGE + 1)
    tables = []
    for game in games[:GAMES_A_PAGE]:
        with suppress(Damaged):
            tables.append(await ctx.service.load(game))
    older = list_games.press(player, games[GAMES_A_PAGE - 1]) if games[GAMES_A_PAGE:] else None
    unranked = {each.id for each in tables if each.scenario or not await standings.is_ranked(each.id)}
    return _page(tables, unranked, player, before, older)


GAMES_A_PAGE = 8


def _result(table: Table) -> str:
    result = result_text(Score.of(table.position, table.turn))
    return f"{DIFFICULTY_NAMES[table.options.difficulty]()}, {result}"


def _line(number: int, table: Table, unranked: bool) -> str:
    ended = f"<t:{table.ended_at or made_at(table.id):.0f}:d>"
    about = [
        f"**{_result(table)}**",
        _("deal `{code}`", code=table.deal.code) if table.deal else None,
        scenario_name(table),
        pgettext("a game's result", "unranked") if unranked else None,
    ]
    return labeled(f"{number}. {ended} {', '.join(filter(None, about))}", team_text(table.people))


def _page(
    tables: Sequence[Table], unranked: Container[int], player: int, before: int, older: Press | None
) -> Page:
    if player:
        heading = _("**Finished games** of {player}, newest first", player=mention(player))
        none = _(
            "There is no finished game of {player} yet. `/pandemic start` opens one.", player=mention(player)
        )
    else:
        heading = _("**Finished games** of this server, newest first")
        none = _("There is no finished game of this server yet. `/pandemic start` opens one.")
    if not tables and not older and not before:
        return Page(none)
    numbered = list(enumerate(tables, 1))

    def menu(placeholder: str, press: Callable[[int], Press], needs_deal: bool = False) -> list[Row]:
        options = [Option(f"{n}. {_result(t)}", press(t.id)) for n, t in numbered if t.deal or not needs_deal]
        return [Menu(placeholder, options)] if options else []

    buttons = (
        [Button(pgettext("button: finished games", "⏮ Newest"), list_games.press(player))] if before else []
    )
    buttons += [Button(pgettext("button: finished games", "Older ▶"), older)] if older else []
    rows = [
        # Translators: This and the next three stand over a menu of finished games.
        *menu(_("Review of…"), open_review.press),
        *menu(_("Log of…"), past_log.press),
        *menu(_("Export the record of…"), export_record.press),
        *menu(_("Retry the deal of…"), retry_game.press, needs_deal=True),
        *in_rows(buttons),
    ]
    lines = [heading, *(_line(number, table, table.id in unranked) for number, table in numbered)]
    return Page("\n".join(lines), rows)
