"""A position that a table starts from, in place of a deal. Such a game counts in no statistics."""

from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from bot.host.deals import Deal
from bot.host.options import Options
from engine.deal import with_hands
from engine.moves import Move
from engine.pieces import DIFFICULTIES, EPIDEMIC, Role
from engine.rules import apply
from engine.state import State
from engine.view import View, view

ScenarioKind: TypeAlias = Literal["lesson", "second-try", "record", "cardboard"]


class Scenario(Struct, frozen=True, omit_defaults=True):
    kind: ScenarioKind
    start: State
    """At the beginning of a turn, so that a record can start with it. That turn is the table's first."""
    moves: tuple[Move, ...] = ()
    """Made as the game begins."""
    from_turn: int | None = None
    """For a second try, the turn of the earlier game."""
    shows: Deal | None = None
    """The deal that it was taken from, and would spoil."""

    @property
    def roles(self) -> tuple[Role, ...]:
        return self.start.roles

    @property
    def seats(self) -> int:
        return len(self.start.roles)

    @property
    def seen(self) -> View:
        """Where its moves lead, with every hand shown. Only for whoever brought it."""
        state = with_hands(self.start, open_hands=True)
        for move in self.moves:
            state, _ = apply(state, move)
        return view(state, None)

    def fitted(self, options: Options) -> Options:
        """With the difficulty that is nearest to its number of Epidemics, and its roles to choose from."""
        epidemics = self.start.epidemics + self.start.player_deck.count(EPIDEMIC)
        nearest = min(DIFFICULTIES, key=lambda name: abs(DIFFICULTIES[name] - epidemics))
        return replace(options, difficulty=nearest, roles="chosen")
