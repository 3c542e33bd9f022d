"""A table together with what its pages need from the store."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from bot import dealer
from bot.host.duties import Wait
from bot.host.log import Entry
from bot.host.newcomers import Prospect
from bot.host.options import Prompts
from bot.host.player import User
from bot.host.preferences import Preferences
from bot.host.scores import Score
from bot.host.table import Table
from bot.host.windows import prompts_of
from bot.service import Service
from bot.store.standings import Placing
from bot.ui.pictures import File, board_file
from engine import moves
from engine.facts import Fact
from engine.language import Lazy, lazy
from engine.pieces import Seat
from engine.view import visible
from engine.world import City


@dataclass(frozen=True)
class Scene:
    table: Table
    recent: list[Entry]
    """The log of this turn and of one round before it."""
    preferences: Mapping[User, Preferences]
    clock_offset: float
    placing: Placing | None = None
    computers: Score | None = None
    """How a table of computers did on the deal. Like the placing, it comes once the game is finished."""
    whole_log: Sequence[Entry] = ()
    """Only of a guided game."""
    prospect: Prospect | None = None
    """Only of a lobby."""
    opened_by_a_newcomer: bool = False
    """Only of a lobby."""
    computer_compiling: bool = False

    @classmethod
    async def of(cls, service: Service, table: Table) -> "Scene":
        recent = await service.games.log(table, table.turn - len(table.players))
        preferences = await service.people.preferences(table.people)
        placing = computers = prospect = None
        if table.status == "lobby":
            prospect = await dealer.prospect(service.deals, table, service.clock.unix_time())
        if table.deal and table.status == "finished":
            placing = await service.standings.placing(table.guild, table.deal, table.id)
            computers = await service.deals.computers(table.guild, table.deal)
        whole_log = await service.games.log(table) if table.guided else ()
        opener = table.opener if table.status == "lobby" else None
        newcomer = opener is not None and not await service.directory.has_played(opener)
        offset = service.clock.as_unix_time(0)
        return cls(
            table,
            recent,
            preferences,
            offset,
            placing,
            computers,
            whole_log,
            prospect,
            newcomer,
            service.computer_compiling,
        )

    def when(self, reading: float) -> str:
        """A time on the game clock, as a timestamp that each reader sees counted from now."""
        return f"<t:{int(reading + self.clock_offset)}:R>"

    def prompts_of(self, seat: Seat) -> Prompts:
        user = self.table.players[seat].acting
        return prompts_of(self.table, seat, self.preferences.get(user or 0, Preferences()))

    def news(self) -> list[Fact]:
        """What should stand out on the board: this turn, and the one before until cards are drawn again."""
        turn = self.table.turn
        drawn = any(entry.turn == turn and isinstance(entry.move, moves.Draw) for entry in self.recent)
        first = turn if drawn else turn - 1
        facts = (f for entry in self.recent if entry.turn >= first and not entry.undone for f in entry.facts)
        return visible(facts, self.table.view())

    def board(self, zoom: City | str | None = None, heat: Mapping[City, float] | None = None) -> File:
        return board_file(self.table.view(), self.news(), zoom=zoom, heat=heat)


# Translators: {in_time} is a timestamp that reads such as "in 5 minutes".
_SILENCE = lazy("Silence passes {in_time}.")


def deadline(scene: Scene, waits: Iterable[Wait], effect: Lazy = _SILENCE) -> str:
    """A further sentence, with the space before it."""
    times = [wait.closes for wait in waits if wait.closes is not None]
    return " " + effect(in_time=scene.when(min(times))) if times and not scene.table.paused else ""
