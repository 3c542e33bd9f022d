"""The shortest way through the pages, by Dijkstra's algorithm. It presses whatever they show."""

from collections.abc import Awaitable, Callable, Iterator
from heapq import heappop, heappush
from itertools import combinations, count
from typing import Any, NamedTuple

from benchmarks.taps.adapters import Place
from benchmarks.taps.goal import Goal, plain
from benchmarks.taps.sandbox import Moment, Sandbox
from bot.host.table import Table
from engine.moves import Move
from engine.pieces import ACTIONS
from engine.refusal import Refusal
from engine.state import State
from engine.world import CITIES

ASIDES = {"odds", "zoom", "log", "piles", "text", "rules", "preferences", "talk", "tell", "offer", "undo"}
"""The tags of controls that bring no turn nearer to its end. Leaving them out only saves time."""


class Tap(NamedTuple):
    cost: int
    label: str
    name: str
    values: tuple[str, ...] = ()


class Way(NamedTuple):
    cost: int
    taps: tuple[str, ...]
    moment: Moment
    seated: bool = False
    """Their private page is the seat page, which the bot keeps up to date."""


def progress(table: Table) -> object:
    turn, asked = table.this_turn, table.consent is not None
    return plain(table.state), turn.ended, turn.ends, tuple(turn.rest), tuple(table.this_window.passed), asked


class Search:
    def __init__(self, box: Sandbox, goal: Goal, teammates: Callable[[Moment], Awaitable[Moment]]) -> None:
        self._box, self._goal, self._teammates = box, goal, teammates
        self._queue: list[tuple[int, int, Way, Place, Tap]] = []
        self._seen: set[object] = set()
        self._order = count(0, -1)

    async def shortest(self, start: Moment) -> Way:
        seat = start.table.state.active
        await self._arrive(Way(0, (), start), None)
        while self._queue:
            cost, _, way, place, tap = heappop(self._queue)
            moment, page = await self._box.press(way.moment, seat, place, tap.name, tap.values)
            if progress(moment.table) == progress(way.moment.table):
                moment = way.moment
            else:
                moment = await self._teammates(moment)
            replaced = place != "dm" and getattr(page, "rows", None)
            seated = bool(getattr(page, "seat_of", None)) if replaced else way.seated
            moved, way = (
                moment is not way.moment,
                Way(cost, (*way.taps, f"{place}: {tap.label}"), moment, seated),
            )
            if plain(moment.table.state) == self._goal.end:
                return way
            if self._goal.is_near(moment.table.state):
                await self._arrive(way, page, "dm" if place == "dm" else "private")
                if seated and moved:
                    await self._arrive(way, await self._box.seat_page(moment, seat))
        raise LookupError("The pages offer no way to play this turn.")

    def _is_new(self, *key: object) -> bool:
        new = key not in self._seen
        self._seen.add(key)
        return new

    async def _arrive(self, way: Way, answer: Any, place: Place = "private") -> None:
        """They now have the table message, any prompt in their DMs, and the answer to their last tap."""
        table, pages = way.moment.table, [(place, answer)]
        here = progress(table), table.players[table.state.active].standing_pass, way.seated
        if self._is_new(here):
            pages.append(("table", await self._box.live_page(way.moment)))
            pages.append(("dm", await self._box.live_page(way.moment, table.state.active)))
        for where, page in pages:
            if not getattr(page, "rows", None):
                continue
            stale = page.table and page.table.decision != table.decision
            for tap in self._taps(table.state, page, (await self._box.as_sent(page))["view"]):
                tag_and_arguments = tap.name.split(":")[3:5]
                if self._is_new(here, where, stale, *tag_and_arguments, tap.values, tap.cost):
                    heappush(self._queue, (way.cost + tap.cost, next(self._order), way, where, tap))

    def _taps(self, state: State, page: Any, view: Any) -> Iterator[Tap]:
        menus = (row for row in page.rows if hasattr(row, "options"))
        for item in (each for row in view.to_components() for each in row["components"]):
            name = item.get("custom_id")
            if "options" in item:
                both = zip(item["options"], next(menus).options, strict=False)
                useful = [sent for sent, (_, press, *_) in both if self._may_help(state, press)]
                for size in range(max(item["min_values"], 1), item["max_values"] + 1):
                    for chosen in combinations(useful, size):
                        label = f"{item['placeholder']} → {' + '.join(each['label'] for each in chosen)}"
                        yield Tap(2, label, name, tuple(each["value"] for each in chosen))
            elif name and self._may_help(state, self._box.adapter.press_of(name)):
                yield Tap(1, item["label"], name)

    def _may_help(self, state: State, press: Any) -> bool:
        try:
            tag, values = self._box.adapter.meaning(press)
        except Refusal:  # One of several choices may mean nothing by itself.
            return True
        return tag not in ASIDES and all(self._fits(state, value) for value in values)

    def _fits(self, state: State, value: object) -> bool:
        if isinstance(value, tuple) and value and isinstance(value[0], Move):
            return self._goal.allows(state, value)
        if isinstance(value, tuple) and value and state.phase == "arrange":
            return any(order[: len(value)] == value for order in self._goal.orders)
        # A small number may also be a seat, a color or a count.
        is_city = type(value) is int and value in CITIES and value > ACTIONS
        return not is_city or value in self._goal.cities
