"""Rates positions: as they stand at the end of a turn's actions, and after the cards have fallen."""

from math import exp
from typing import Final

from engine.advisor.player.core.bitsets import members
from engine.advisor.player.core.card_terms import measure_cards
from engine.advisor.player.core.compiling import entry
from engine.advisor.player.core.cube_terms import measure_cubes
from engine.advisor.player.core.cubes import guarded, placed
from engine.advisor.player.core.decks import Branch, reveal, suffer
from engine.advisor.player.core.errand_terms import measure_errands
from engine.advisor.player.core.moves import ALL_CURED, least_missed
from engine.advisor.player.core.network import Network, log_odds
from engine.advisor.player.core.outlook import prepare
from engine.advisor.player.core.pawn_terms import measure_pawns, measure_stations
from engine.advisor.player.core.records import Decks, Future, Node, Table
from engine.advisor.player.core.terms import Appraisal
from engine.pieces import HAND_LIMIT
from engine.world import ALL_CITIES

CUBE: Final = 0.01
CURE: Final = 0.2
"""What a cube and a cure count besides, in log odds. The network's small differences are partly noise."""
EFFORT: Final = 0.0001
"""The cost of a move, so that of two ways to the same end the shorter wins."""


@entry
def rate(sheet: Appraisal, net: Network, nodes: list[Node]) -> None:
    """The sheet is left with the terms of the last."""
    last = sheet.last
    for index in range(len(nodes)):
        node, at = nodes[index], nodes[index].position
        guards = guarded(sheet.outlook.table, at)
        cards = at.cured ^ last.cured | at.stored ^ last.stored | at.discarded ^ last.discarded
        cubes = at.cured ^ last.cured | guards ^ sheet.guarded | at.outbreaks ^ last.outbreaks
        node.places, node.worth = 0, CURE * at.cured.bit_count() - EFFORT * node.length
        for each in range(4):
            cards |= at.hands[each] ^ last.hands[each]
            cubes |= at.ones[each] ^ last.ones[each] | at.twos[each] ^ last.twos[each]
            cubes |= at.threes[each] ^ last.threes[each]
            node.places = node.places << 6 | at.pawns[each]
            node.worth -= CUBE * placed(at, each)
        if at.cured == ALL_CURED:
            node.odds, node.worth = 0.0, node.worth + 100
            continue
        sheet.guarded = guards
        if at.stations != last.stations:
            measure_stations(sheet, at)
        if cubes:
            measure_cubes(sheet, at)
        if cards:
            measure_cards(sheet, at)
        measure_pawns(sheet, at)
        for color in members(ALL_CURED & ~at.cured & ~sheet.ignored):
            measure_errands(sheet, at, color)
        sheet.last = at
        node.odds = log_odds(sheet, net)
        node.worth += node.odds


@entry
def rate_futures(
    sheet: Appraisal,
    net: Network,
    table: Table,
    decks: Decks,
    nodes: list[Node],
    futures: list[Future],
    spare: Branch,
    ends: list[Node],
    losses: list[float],
) -> None:
    """By future and node, the chances of losing to the clock and to the diseases. `ends` holds one node."""
    at, place = ends[0].position, 0
    for number in range(len(futures)):
        future = futures[number]
        spare.decks = decks
        reveal(spare.decks, future)
        prepare(sheet, table, spare.decks, 0, 0)
        for index in range(len(nodes)):
            ends[0] = nodes[index]
            hand = at.hands[table.active] | future.cards
            while hand.bit_count() > HAND_LIMIT:
                hand ^= 1 << least_missed(at, hand & ALL_CITIES)
            at.hands[table.active] = hand
            losses[place], losses[place + 1] = 0.0, 1.0
            if not suffer(table, at, future):
                rate(sheet, net, ends)
                losses[place] = exp(sheet.clock + ends[0].odds) / (1 + exp(ends[0].odds))
                losses[place + 1] = exp(sheet.diseases + ends[0].odds) / (1 + exp(ends[0].odds))
            place += 2
