"""Rewrites the JSON of format 1 for `0002_calls.sql`. It knows no class of today's, so it never changes."""

import json
from collections.abc import Callable
from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]

_FACTS = {
    "Moved": "moved seat pawn origin to way card",
    "Built": "built seat city moved",
    "Treated": "treated seat city color cubes",
    "Cleared": "cleared city color cubes",
    "Shared": "shared giver taker card",
    "Cured": "cured seat color cards",
    "Eradicated": "eradicated color",
    "Retrieved": "retrieved seat card",
    "Discarded": "discarded seat card",
    "EventPlayed": "event_played seat card was_stored",
    "Removed": "removed city",
    "Arranged": "arranged seat order",
    "Drew": "drew seat cards epidemics",
    "EpidemicStruck": "epidemic_struck number city",
    "Intensified": "intensified cards",
    "InfectionDrawn": "infection_drawn city",
    "Infected": "infected city color added total source",
    "Spared": "spared city color protection",
    "Outbreak": "outbreak city color number source",
    "InfectionSkipped": "infection_skipped",
    "TurnBegan": "turn_began seat",
    "Ended": "ended ending color",
}
"""Format 1 stored a fact as a list: its class's name, and its fields in order. Here are the tag and names."""
_GROUPS = {
    "this_turn": ("ended", "struck", "refused", "checkpoints", "goal", "advice_invited", "suggestions"),
    "this_window": ("passed", "unlogged"),
}


def _entry(entry: Json) -> None:
    for place, (name, *values) in enumerate(entry.get("facts", ())):
        tag, *names = _FACTS[name].split()
        entry["facts"][place] = {"fact": tag, **dict(zip(names, values, strict=False))}


def _table(table: Json, now: float, unsent: int) -> None:
    table["ended"] = table.pop("turn_ended")
    for group, names in _GROUPS.items():
        table[group] = {name: table.pop(name) for name in names}
    for wait in table["waits"]:
        wait.pop("prompted", None)
        player = table["players"][wait["seat"]]
        has_person = player.get("user") and not player.get("computer")
        if not has_person or (wait["duty"] == "turn" and not unsent and "ping_at" not in wait):
            wait["told"] = True
        else:
            # Format 1 cannot say who has heard, and its prompts are deleted. So they are called once more.
            wait.pop("due", None)
            wait.setdefault("ping_at", now)


def _notice(notice: Json) -> None:
    if notice["kind"] in ("prompt", "reminder", "close"):
        notice["kind"] = "refresh"
    if notice["kind"] == "refresh":
        notice.pop("ping", None)


def _on_text(rewrite: Callable[..., None]) -> Callable[..., str | None]:
    def function(text: bytes, *more: object) -> str | None:
        """None for what is damaged, which stays as it is."""
        try:
            rewrite(thing := json.loads(text), *more)
        except (ValueError, LookupError, TypeError, AttributeError):
            return None
        return json.dumps(thing, separators=(",", ":"))

    return function


FUNCTIONS = {
    "format_2_entry": _on_text(_entry),
    "format_2_table": _on_text(_table),
    "format_2_notice": _on_text(_notice),
}
