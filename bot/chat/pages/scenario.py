"""A table that starts from a position, in words."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.chat.controls import verbs
from bot.chat.page import PRIMARY, Button, Page, in_rows, mention
from bot.host.player import User
from bot.host.scenario import ScenarioKind
from bot.host.table import Table
from render.words import listed

_NAMES: dict[ScenarioKind, str] = {
    "lesson": "a lesson",
    "second-try": "a second try",
    "record": "a game from a record",
    "cardboard": "a cardboard game",
}


def scenario_name(table: Table) -> str | None:
    return _NAMES[table.scenario.kind] if table.scenario else None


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


def with_whom_page(asked: verbs.PlayFrom, teammates: Sequence[User]) -> Page:
    buttons = [
        Button("With the same people", replace(asked, together=True), PRIMARY),
        Button("Alone, with computers", replace(asked, together=False)),
    ]
    invited = listed(map(mention, teammates))
    return Page(
        f"Play on from turn {asked.turn} with whom? The same people means inviting {invited}.",
        in_rows(buttons),
    )
