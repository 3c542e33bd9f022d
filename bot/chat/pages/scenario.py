"""A table that starts from a position, in words."""

from bot.host.scenario import ScenarioKind
from bot.host.table import Table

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
    return [f"-# This is {scenario_name(table)}, and counts in no statistics or standings."]
