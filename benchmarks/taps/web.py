"""The shortest way on the web table. Opening it is a tap, and panning the map or scrolling is none."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import combinations

from benchmarks.taps.goal import plain
from benchmarks.taps.sandbox import Moment, user_of
from benchmarks.taps.search import Search, Tap, Way, progress
from bot.features.dispatch import pressing, respond
from bot.features.tabletop.page import tabletop
from bot.ui.control_ids import Press, spell
from bot.ui.page import Button, Form, Menu, Page, Row, id_on
from bot.web.table.screen import Screen, beside_the_game
from engine.world import CITY_NAMES


def _drags(order: list[int]) -> int:
    """All but the longest run of cards that are already in order."""
    longest: list[int] = []
    for n, place in enumerate(order):
        longest.append(1 + max((longest[m] for m in range(n) if order[m] < place), default=0))
    return len(order) - max(longest)


class WebSearch(Search):
    async def shortest(self, start: Moment) -> Way:
        self._user = user_of(start.table.state.active)
        await self._show(Way(1, ("Open the table",), start), None)
        while self._queue:
            cost, _, way, _, tap = heappop(self._queue)
            moment, aside = await self._tap(way.moment, tap)
            moved = progress(moment.table) != progress(way.moment.table)
            moment = await self._teammates(moment) if moved else way.moment
            way = Way(cost, (*way.taps, tap.label), moment)
            if plain(moment.table.state) == self._goal.end:
                return way
            if self._goal.is_near(moment.table.state) and not isinstance(aside, Form):
                await self._show(way, aside)
        raise LookupError("The web table offers no way to play this turn.")

    async def _tap(self, moment: Moment, tap: Tap) -> tuple[Moment, Page | Form | None]:
        ctx = self._box.context(moment, self._user)
        async with ctx.held:
            reply = await respond(ctx, pressing(tap.name, tap.values), lambda asked, _: ctx.submit(asked))
        return self._box.now, beside_the_game(reply, self._box.now.table, self._user)[0]

    async def _show(self, way: Way, aside: Page | None) -> None:
        table = way.moment.table
        here = progress(table), table.players[table.state.active].standing_pass
        if not (aside or self._is_new(here)):
            return
        now = await tabletop(self._box.context(way.moment, self._user))
        for tap in self._on_screen(way.moment, Screen(table, self._user, now, aside, "")):
            if self._is_new(here, *tap.name.split(":")[3:5], tap.values, tap.cost):
                heappush(self._queue, (way.cost + tap.cost, next(self._order), way, "private", tap))

    def _on_screen(self, moment: Moment, screen: Screen) -> Iterator[Tap]:
        state, page = moment.table.state, screen.page
        if screen.aside:
            yield Tap(1, "Back", id_on(screen.home, screen.way_back))
        for pin in screen.map.pins if screen.map else ():
            own = pin.city == state.pawns[state.active]
            if pin.press and (pin.aim or own) and self._may_help(state, pin.press):
                yield Tap(1, f"map: {CITY_NAMES[pin.city]}", id_on(screen.mapped, pin.press))
        cards = [card for hand in screen.hands if hand.own for card in hand.cards]
        yield from self._in_rows(moment, screen.home, [[*cards]], 1)
        if ordering := page.on_a_map.ordering:
            shown = list(ordering.cities)
            for order in (order for order in self._goal.orders if set(order) == set(shown)):
                cost = 1 + _drags([shown.index(city) for city in order])
                yield Tap(cost, "Forecast", id_on(page, ordering.done.press), (spell(order),))
        else:
            yield from self._in_rows(moment, page, [*screen.rows, *screen.at_hand], 2 - screen.unfolded)

    def _in_rows(self, moment: Moment, page: Page, rows: list[Row], to_choose: int) -> Iterator[Tap]:
        """A menu with several choices takes a tap for each, and one more to send them."""
        state = moment.table.state
        for row in rows:
            if not isinstance(row, Menu):
                for each in row:
                    if isinstance(each, Button) and self._may_help(state, each.press):
                        yield Tap(1, each.label, id_on(page, each.press, each.number))
                continue
            useful = [each for each in row.options if self._may_help(state, each.press)]
            for size in range(max(row.fewest, 1), row.most + 1):
                for chosen in combinations(useful, size):
                    tag, arguments = chosen[0].press
                    values = tuple(spell(each.press.arguments[row.shared :]) for each in chosen)
                    label = f"{row.placeholder} → {' + '.join(each.label for each in chosen)}"
                    name = id_on(page, Press(tag, arguments[: row.shared]))
                    yield Tap(to_choose + size * (row.most > 1), label, name, values)
