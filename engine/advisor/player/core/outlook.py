"""What is known before any position is looked at: the turns to come, and each Infection card's chances."""

from typing import Final

from engine.advisor.player.core import terms
from engine.advisor.player.core.bitsets import CITIES_OF, members
from engine.advisor.player.core.compiling import entry, jit
from engine.advisor.player.core.decks import RATES, bottom
from engine.advisor.player.core.records import (
    ACTING,
    INFECTING,
    NOBODY,
    PILES,
    Decks,
    Draws,
    Outlook,
    Table,
)
from engine.advisor.player.core.terms import Appraisal, add, clear, steps
from engine.world import ALL_CITIES

HORIZON: Final = 9
"""The turns for which the Infection cards are foreseen."""


@entry
def prepare(sheet: Appraisal, table: Table, decks: Decks, turn: int, calm: int) -> None:
    """For the end of the turn that is `turn` turns ahead. `calm` leaves out that turn's Infect step."""
    outlook, players, drawn = sheet.outlook, table.players, int(decks.step != ACTING)
    outlook.table = table
    active = outlook.table.active = (table.active + turn) % players
    outlook.drawn, outlook.left = drawn and not turn, max(decks.size // 2 + drawn - turn, 0)
    outlook.pool, outlook.bottom = max(decks.size, decks.unseen.bit_count()), bottom(decks)
    for each in range(4):
        outlook.waits[each], outlook.cards[each] = (each - active - 1) % players, 0
        outlook.unseen[each], outlook.flow[each] = (decks.unseen & CITIES_OF[each]).bit_count(), 0.0
    for drawing in range(drawn, turn + outlook.left + 1 - players):
        outlook.cards[(table.active + drawing) % players] += 2
    for later in range(len(outlook.epidemic)):
        outlook.epidemic[later] = 0.0
    card = 0
    for pile in range(PILES):
        for _ in range(min(decks.pile_cards[pile], 2 * HORIZON - card)):
            outlook.epidemic[drawn + card // 2] += decks.pile_epidemics[pile] / decks.pile_cards[pile]
            card += 1
    _foresee(outlook, decks, turn, calm)
    for later in range(len(outlook.epidemic) - turn):
        outlook.epidemic[later] = outlook.epidemic[later + turn]
    _setting(sheet, decks, turn)
    sheet.last.stations, sheet.last.cured = 0, -1  # Nothing that was measured before still holds.


@jit
def _foresee(outlook: Outlook, decks: Decks, turn: int, calm: int) -> None:
    reshuffling = decks.step != ACTING and decks.step != INFECTING
    discarded = 0 if reshuffling else decks.discard.bit_count()
    specialist = outlook.table.specialist
    guarded_turns = 0 if specialist == NOBODY else outlook.waits[specialist] + 1
    depth, rest = -discarded, ALL_CITIES
    for place in range(decks.height + 2):  # The discard pile, the layers, and the cards out of the game.
        cards = decks.discard if not place else decks.layers[decks.height - place]
        if place > decks.height:
            cards, depth = rest, ALL_CITIES
        if cards:
            _chances(outlook, decks, depth, cards.bit_count(), discarded)
            if calm:
                outlook.chances[turn] = 0.0
            draws = outlook.draws[2 * place]
            _sum_up(outlook, draws, turn, turn)
            _sum_up(outlook, outlook.draws[2 * place + 1], turn, turn + guarded_turns)
            for city in members(cards):
                outlook.layer_of[city] = place
            for color in range(4):
                outlook.flow[color] += (cards & CITIES_OF[color]).bit_count() * (
                    draws.now + draws.next + draws.soon
                )
            depth, rest = depth + cards.bit_count(), rest & ~cards


@jit
def _chances(outlook: Outlook, decks: Decks, start: int, size: int, discarded: int) -> None:
    """By turn, for a card among `size` that lie `start` cards deep. Only the next reshuffle is foreseen."""
    turns = min(HORIZON, decks.size // 2 + (decks.step != ACTING))
    for turn in range(len(outlook.chances)):
        outlook.chances[turn] = 0.0
    calm, turned = 1.0, 0
    for turn in range(turns):
        struck, before = min(calm, outlook.epidemic[turn]), _share(turned - start, size)
        pile, again, so_far = discarded + turned + 1, 0, 0.0
        for later in range(turn, turns if struck > 0 else 0):
            again += RATES[decks.epidemics + 1] if _rate(decks, later) else 0
            by_now = before * _share(again, pile)
            if again > pile:
                by_now += _share(turned + again - pile - start, size) - before
            outlook.chances[later] += struck * (by_now - so_far)
            so_far = by_now
        calm -= struck
        turned += _rate(decks, turn)
        outlook.chances[turn] += calm * (_share(turned - start, size) - before)


@jit
def _rate(decks: Decks, turn: int) -> int:
    if decks.quiet and turn == (decks.infected > 0):
        return 0
    return int(RATES[decks.epidemics]) - (0 if turn else decks.infected)


@jit
def _share(part: int, whole: int) -> float:
    return 0.0 if part <= 0 else 1.0 if part >= whole else part / whole


@jit
def _sum_up(outlook: Outlook, draws: Draws, turn: int, exposed: int) -> None:
    draws.now = draws.next = draws.soon = draws.late = 0.0
    for later in range(exposed, HORIZON):
        chance = outlook.chances[later]
        draws.now += chance * (later == turn)
        draws.next += chance * (later == turn + 1)
        draws.soon += chance * (turn + 1 < later < turn + 4)
        draws.late += chance * (later >= turn + 4)
    draws.ahead = draws.next + 0.8 * draws.soon + 0.4 * draws.late


@jit
def _setting(sheet: Appraisal, decks: Decks, turn: int) -> None:
    outlook = sheet.outlook
    table, chances, discarded = outlook.table, outlook.epidemic, decks.discard.bit_count()
    coming = min(decks.epidemics_in_game, 6) - decks.epidemics
    clear(sheet, 0, terms.STATIONS)
    steps(sheet, terms.TURNS_LEFT, min(outlook.left, 25), 1.0)
    steps(sheet, terms.EPIDEMICS_LEFT, coming, 1.0)
    add(sheet, terms.PLAYERS + table.players - 2, 1.0)
    add(sheet, terms.DRAWN + outlook.drawn, 1.0)
    for seat in range(table.players):
        add(sheet, terms.ROLE + table.roles[seat], 1.0)
        add(sheet, terms.ROLE_SHARE + table.roles[seat], outlook.left / table.players / 5)
        add(sheet, terms.ROLE_WAIT + 4 * table.roles[seat] + outlook.waits[seat], 1.0)
    rates = known = 0
    for epidemics in range(decks.epidemics, decks.epidemics + coming + 1):
        rates += RATES[epidemics]
    for layer in range(decks.height):
        size = decks.layers[layer].bit_count()
        known = 0 if size > 1 else known + size
    measures = (
        RATES[decks.epidemics] - 2.0,
        rates / (coming + 1) * outlook.left / 25,
        chances[0],
        chances[1],
        chances[2] + chances[3],
        min(discarded, 16) / 8,
        (chances[0] + chances[1]) * 4 / (discarded + 3),
        1.0 if decks.quiet and not turn else 0.0,
        min(known, 12) / 4,
    )
    for place in range(len(measures)):
        add(sheet, terms.INFECTIONS + place, measures[place])
