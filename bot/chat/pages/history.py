"""The list of finished games."""

from collections.abc import Callable, Container, Sequence

from discord.utils import snowflake_time

from bot.chat.controls import verbs
from bot.chat.page import Button, Menu, Option, Page, Row, in_rows, mention
from bot.chat.pages.deals import result_text, team_text
from bot.chat.pages.scenario import scenario_name
from bot.host.scores import Score
from bot.host.table import Table

GAMES_A_PAGE = 8


def _result(table: Table) -> str:
    return f"{table.options.difficulty.title()}, {result_text(Score.of(table.position, table.turn))}"


def _line(number: int, table: Table, unranked: bool) -> str:
    ended = f"<t:{table.ended_at or snowflake_time(table.id).timestamp():.0f}:d>"
    deal = f", deal `{table.deal.code}`" if table.deal else ""
    deal += f", {scenario_name(table)}" if table.scenario else ""
    return f"{number}. {ended} **{_result(table)}**{deal}{', unranked' * unranked}: {team_text(table.people)}"


def history_page(
    tables: Sequence[Table], unranked: Container[int], asked: verbs.History, older: verbs.History | None
) -> Page:
    whose = mention(asked.player) if asked.player else "this server"
    if not tables and not older and not asked.before:
        return Page(f"There is no finished game of {whose} yet. `/pandemic start` opens one.")
    numbered = list(enumerate(tables, 1))

    def menu(placeholder: str, verb: Callable[[int], verbs.Verb], needs_deal: bool = False) -> list[Row]:
        options = [Option(f"{n}. {_result(t)}", verb(t.id)) for n, t in numbered if t.deal or not needs_deal]
        return [Menu(placeholder, options)] if options else []

    buttons = [Button("⏮ Newest", verbs.History(asked.player))] if asked.before else []
    buttons += [Button("Older ▶", older)] if older else []
    rows = [
        *menu("Review of…", verbs.Review),
        *menu("Log of…", verbs.PastLog),
        *menu("Export the record of…", verbs.PastRecord),
        *menu("Retry the deal of…", verbs.Retry, needs_deal=True),
        *in_rows(buttons),
    ]
    lines = [f"**Finished games** of {whose}, newest first"]
    lines += [_line(number, table, table.id in unranked) for number, table in numbered]
    return Page("\n".join(lines), rows)
