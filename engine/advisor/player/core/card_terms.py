"""The terms for the cards in hand: how far each cure is, fares, Events and the hand limit."""

from math import comb
from typing import Final

import numpy as np

from engine.advisor.player.core import terms
from engine.advisor.player.core.bitsets import CITIES_OF, members
from engine.advisor.player.core.compiling import jit
from engine.advisor.player.core.moves import ALL_CURED
from engine.advisor.player.core.records import NOBODY, Outlook, Position
from engine.advisor.player.core.terms import Appraisal, add, clear, steps
from engine.pieces import AIRLIFT, ALL_EVENTS, HAND_LIMIT, Seat
from engine.world import ALL_CITIES, Bits, Color

NEVER: Final = 99.0
_MOST_CARDS: Final = 64
_CHOOSE: Final = np.array([comb(n, k) for n in range(_MOST_CARDS) for k in range(_MOST_CARDS)], float)


@jit
def measure_cards(sheet: Appraisal, at: Position) -> None:
    outlook, table, kept = sheet.outlook, sheet.outlook.table, 0
    clear(sheet, terms.CURED, terms.RESPONDER)
    steps(sheet, terms.CURED, at.cured.bit_count(), 1.0)
    for color in members(ALL_CURED ^ at.cured):
        _race(sheet, at, color)
        kept |= sheet.races[color].kept
    for color in members(ALL_CURED ^ at.cured):
        race = sheet.races[color]
        if race.missing < 4:
            others = at.hands[race.lead] & kept & ~race.kept
            add(sheet, terms.COLLECTOR_LOAD + race.missing, others.bit_count() / 2)
    for seat in range(table.players):
        hand = at.hands[seat]
        sheet.fares[seat] = hand & ALL_CITIES & ~kept
        size, keeps, fares = hand.bit_count(), (hand & kept).bit_count(), sheet.fares[seat].bit_count()
        steps(sheet, terms.HAND_SIZE, min(size, HAND_LIMIT), 1.0)
        steps(sheet, terms.KEPT, min(keeps, HAND_LIMIT), 1.0)
        steps(sheet, terms.FARES, min(fares, 4), 1.0)
        add(sheet, terms.ROLE_FARES + table.roles[seat], min(fares, 3) / 2)
        if seat == table.active and not outlook.drawn:
            for place, cards in enumerate((size, keeps, size - fares)):
                add(sheet, terms.OVERFLOW + place, max(cards + 2.0 - HAND_LIMIT, 0.0))
        elif not outlook.waits[seat]:
            add(sheet, terms.OVERFLOW + 3, max(keeps + 2.0 - HAND_LIMIT, 0.0))
    events = held(at) & ALL_EVENTS
    for event in members((events | at.stored) >> AIRLIFT):
        add(sheet, terms.EVENT + event, 1.0)
        add(sheet, terms.EVENT_TIME + event, outlook.left / 12)
    add(sheet, terms.STORED, 1.0 if at.stored else 0.0)
    if table.planner != NOBODY and outlook.waits[table.planner] < outlook.left:
        add(sheet, terms.PLANNER_EVENTS, float(events.bit_count()))
        for event in members((at.discarded & ALL_EVENTS) >> AIRLIFT):
            add(sheet, terms.RETRIEVABLE + event, 1.0)


@jit
def held(at: Position) -> Bits:
    return at.hands[0] | at.hands[1] | at.hands[2] | at.hands[3]


@jit
def collection(outlook: Outlook, at: Position, seat: Seat, color: Color) -> tuple[int, Bits, int]:
    """How many cards the seat lacks, those that teammates hold, and how many the Researcher could give."""
    cards, researcher = CITIES_OF[color], outlook.table.researcher
    missing = max(outlook.table.cure_cards[seat] - (at.hands[seat] & cards).bit_count(), 0)
    offers = held(at) & cards & ~at.hands[seat] if missing else 0
    return missing, offers, 0 if researcher == NOBODY else (at.hands[researcher] & offers).bit_count()


@jit
def _race(sheet: Appraisal, at: Position, color: Color) -> None:
    outlook, table, race = sheet.outlook, sheet.outlook.table, sheet.races[color]
    lead = second = 0
    least = next_least = 2 * NEVER
    for seat in range(table.players):
        missing, offers, easy = collection(outlook, at, seat, color)
        easy, wait = min(easy, missing), outlook.waits[seat]
        effort = missing - 0.6 * easy - 0.2 * (min(offers.bit_count(), missing) - easy)
        effort += (0.001 * wait if wait < outlook.left else NEVER) - 0.01 * outlook.cards[seat]
        if effort < least:
            lead, least, second, next_least = seat, effort, lead, least
        elif effort < next_least:
            second, next_least = seat, effort
    its_missing, offers, _ = collection(outlook, at, second, color)
    race.rival = second if offers and its_missing <= 3 and next_least < least + 0.5 else NOBODY
    missing, offers, easy = collection(outlook, at, lead, color)
    cards, offered, unseen = held(at) & CITIES_OF[color], offers.bit_count(), outlook.unseen[color]
    race.lead, race.missing, race.offers, race.effort = lead, missing, offers, least
    race.kept = at.hands[lead] & cards
    steps(sheet, terms.MISSING, missing, 1.0)
    add(sheet, terms.COLLECTOR_ROLE + table.roles[lead], 1.0)
    if missing < 3:
        add(sheet, terms.COLLECTOR_WAIT + missing, outlook.waits[lead] / 2)
    if not missing:
        return
    spare = cards.bit_count() + unseen - table.cure_cards[lead]
    steps(sheet, terms.OFFERS + 4 * missing, min(offered, min(missing, 3)), 1.0)
    steps(sheet, terms.RESEARCHER_OFFERS + 4 * missing, min(easy, min(missing, 3)), 1.0)
    steps(sheet, terms.RUNNER_UP, 5 - its_missing, 1.0)
    steps(sheet, terms.SPARE, 5 - max(0, min(spare + 1, 5)), 1.0)
    own, pool = outlook.cards[lead], outlook.pool
    team = outlook.cards[0] + outlook.cards[1] + outlook.cards[2] + outlook.cards[3]
    alone, helped = _shortfall(pool, unseen, own, missing), _shortfall(pool, unseen, own, missing - offered)
    hopeless = _shortfall(pool, unseen, team, missing - offered)[0]
    measures = (
        alone[0],
        alone[1],
        _shortfall(pool, unseen, min(own, 4), missing)[0],
        _shortfall(pool, unseen, own, missing - easy)[1],
        helped[0],
        helped[1],
        2 * hopeless,
        2.0 if hopeless > 0.999 or least > NEVER / 2 else 0.0,
        alone[0] * _shortfall(pool, unseen, outlook.cards[second], its_missing)[0],
    )
    for place in range(len(measures)):
        add(sheet, terms.SHORTFALL + place, measures[place])
    race.kept = 0
    for seat in range(table.players):
        if least < 2.5 or spare < 3 or (at.hands[seat] & cards).bit_count() > 1:
            race.kept |= at.hands[seat] & cards
    race.need, race.next_draw = alone[0], 1 - _shortfall(pool, unseen, min(own, 2), missing)[0]
    add(sheet, terms.NEXT_DRAW + (lead == table.active and not outlook.drawn), 2 * race.next_draw)


@jit
def _shortfall(pool: int, wanted: int, draws: int, missing: int) -> tuple[float, float]:
    """The chance that `draws` cards of `pool` hold fewer than `missing` wanted ones, and the mean lack."""
    ways = lack = 0.0
    for got in range(min(missing, draws + 1)):
        these = _CHOOSE[wanted * _MOST_CARDS + got] * _CHOOSE[(pool - wanted) * _MOST_CARDS + draws - got]
        ways, lack = ways + these, lack + these * (missing - got)
    return ways / _CHOOSE[pool * _MOST_CARDS + draws], lack / _CHOOSE[pool * _MOST_CARDS + draws]
