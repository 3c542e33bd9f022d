"""Python's handle on the compiled functions, for one View."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Final, NamedTuple

import numpy as np

from engine.advisor.player.core import aims, compiling, terms  # noqa: F401 - `load` needs every entry
from engine.advisor.player.core.decks import risks
from engine.advisor.player.core.encoding import decks_of, nodes_of, table_of
from engine.advisor.player.core.futures import futures
from engine.advisor.player.core.network import SHIPPED, log_odds, read_network
from engine.advisor.player.core.outlook import prepare
from engine.advisor.player.core.rating import FLOOR, SURE, rate, rate_futures, tempered
from engine.advisor.player.core.records import NOBODY, Branch, Node, blank, dtype_of
from engine.advisor.player.core.survival import BRANCHES, blame
from engine.pieces import ALL_EVENTS, FORECAST, ONE_QUIET_NIGHT, Seat
from engine.state import State
from engine.view import View
from engine.world import COLORS, Bits, City, Color, bits

compiling.load()
TINY: Final = 1e-7
"""The least chance that samples can show."""
PARTS: Final = {
    "cubes": slice(terms.OUTBREAKS, terms.CURED),
    "responses": slice(terms.RESPONDER, terms.ROLE_NEAR),
}


class Race(NamedTuple):
    """The best collection of an uncured color."""

    color: Color
    lead: Seat
    missing: int
    offers: Bits


class Rater:
    """For the end of the turn that is `turn` turns from the View's. `calm` leaves out its Infect step."""

    def __init__(self, view: View, network: Any, samples: int, turn: int = 0, calm: bool = False) -> None:
        self.view, self._samples = view, samples
        self._network = read_network(SHIPPED) if network is None else network
        self._sheet, self._decks = blank(terms.Appraisal)[0], decks_of(view)
        prepare(self._sheet, table_of(view), self._decks, turn, int(calm))
        self.table = self._sheet["outlook"]["table"]

    def rate(self, nodes: Any) -> Any:
        rate(self._sheet, self._network, nodes)
        return nodes

    def rated(self, states: Sequence[State]) -> Any:
        return self.rate(nodes_of(states))

    def terms(self, state: State, ignored: Bits = 0) -> Any:
        """Without the errands of the `ignored` colors."""
        self._sheet["ignored"] = ignored
        self.rated([state])
        self._sheet["ignored"] = 0
        return self._sheet["terms"].copy()

    def loss(self, state: State) -> Any:
        """At a glance, the chances of losing to the clock and to the diseases."""
        self.rated([state])
        odds = np.exp([self._sheet["clock"], self._sheet["diseases"]])
        return odds / (1 + odds.sum())

    def gain(self, state: State, unmoved: State, part: str | Color) -> float:
        """The log odds that one of `PARTS`, or a color's errands, would lose with the pawns of `unmoved`."""
        if isinstance(part, str):
            old, mixed = self.terms(unmoved), self.terms(state)
            mixed[PARTS[part]] = old[PARTS[part]]
        else:
            mixed = self.terms(unmoved) - self.terms(unmoved, 1 << part) + self.terms(state, 1 << part)
        self.rated([state])
        odds, kept = log_odds(self._sheet, self._network), self._sheet["terms"].copy()
        self._sheet["terms"] = mixed
        without = log_odds(self._sheet, self._network)
        self._sheet["terms"] = kept
        return tempered(odds) - tempered(without)

    def threats(self, state: State) -> list[City]:
        """The few cities that most call for a visit, worst first."""
        self.rated([state])
        return list(self._sheet["threats"]["city"][: self._sheet["threat_count"]].tolist())

    def races(self, state: State) -> list[Race]:
        self.rated([state])
        races = self._sheet["races"].tolist()
        return [Race(color, *races[color][:3]) for color in COLORS if not state.is_cured(color)]

    def chance_now(self, city: City) -> float:
        """Of its card in this turn's Infect step."""
        outlook = self._sheet["outlook"]
        return float(outlook["draws"]["now"][2 * outlook["layer_of"][city]])

    @cached_property
    def futures(self) -> Any:
        return futures(self.view, self._samples)

    def is_tight(self, state: State) -> bool:
        """Whether a future would lose, if no pawn kept any cubes away."""
        table = table_of(self.view)
        table["medic"] = table["specialist"] = NOBODY
        return bool(self.risks(nodes_of([state]), table)[0])

    def risks(self, nodes: Any, table: Any = None) -> Any:
        found = np.zeros(len(nodes))
        risks(self.table if table is None else table, nodes, self.futures, blank(Branch)[0], found)
        return found

    def culprits(self, nodes: Any, helpers: Bits, movable: Bits, lucky: bool, passing: bool = False) -> Any:
        """By node and color, the cities that lose the game in this turn however the cards fall.

        The Events of `helpers` count, and with `lucky` all that anyone holds, may hold or may draw.
        `passing` leaves out those that could be counted on before the next step.
        """
        view, start = self.view, blank(Branch)[0]
        start["decks"], start["withheld"] = self._decks, ALL_EVENTS * passing
        if lucky:
            start["withheld"] &= 0 if view.seat is None else view.events(view.seat)
            helpers = movable = bits(view.seats)
        else:
            start["decks"]["unseen"] = 0
        found, stack = np.zeros((len(nodes), 4), np.int64), np.empty(BRANCHES, dtype_of(Branch))
        blame(self.table, helpers, movable, start, nodes, stack, found.ravel())
        return found

    def losses(self, nodes: Any, falls: Any) -> Any:
        """By future and node, the chances of losing to the clock and to the diseases."""
        found = np.zeros((len(falls), len(nodes), 2))
        sheet, spare = blank(terms.Appraisal)[0], blank(Branch)[0]
        rate_futures(
            sheet, self._network, self.table, self._decks, nodes, falls, spare, blank(Node), found.ravel()
        )
        return found

    def expected(self, nodes: Any, events: Sequence[Bits]) -> Any:
        """Each node's log odds over the futures. Its `events` may still spare it the Infect step."""
        falls = self.futures
        lost = self._lost(nodes, falls)
        spent = np.array([each & 1 << FORECAST or each & 1 << ONE_QUIET_NIGHT for each in events])
        if spent.any():
            quiet, poorer = falls.copy(), nodes.copy()
            quiet["infections"] = 0
            poorer["position"]["hands"] &= ~spent[:, None]
            poorer["position"]["stored"] &= ~spent
            spared = self._lost(poorer, quiet)
            # The Event is played or kept once the draw is known, and before the Infection cards are.
            for group in (falls["epidemics"] == 0, falls["epidemics"] > 0):
                better = (spent > 0) & (spared[group].sum(axis=0) < lost[group].sum(axis=0))
                lost = np.where(group[:, None] & better, spared, lost)
        loss = lost.sum(axis=0).clip(TINY, 1 - TINY)
        return np.array([tempered(odds) if odds > SURE else odds for odds in np.log((1 - loss) / loss)])

    def _lost(self, nodes: Any, falls: Any) -> Any:
        lost = self.losses(nodes, falls).sum(axis=2)
        return np.where(lost < 1, np.minimum(lost, 1 - FLOOR), 1) * falls["chance"][:, None]
