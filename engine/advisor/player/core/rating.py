"""Rates positions: as they stand at the end of a turn's actions, and after the cards have fallen."""

from math import exp, log
from typing import Final

from engine.advisor.player.core.bitsets import members
from engine.advisor.player.core.card_terms import measure_cards
from engine.advisor.player.core.compiling import entry, jit
from engine.advisor.player.core.cube_terms import measure_cubes
from engine.advisor.player.core.cubes import guarded, placed
from engine.advisor.player.core.decks import reveal, suffer
from engine.advisor.player.core.errand_terms import measure_errands
from engine.advisor.player.core.moves import ALL_CURED, least_missed
from engine.advisor.player.core.network import Network, log_odds
from engine.advisor.player.core.outlook import prepare
from engine.advisor.player.core.pawn_terms import measure_pawns, measure_stations
from engine.advisor.player.core.records import Branch, Decks, Future, Node, Table
from engine.advisor.player.core.terms import Appraisal
from engine.pieces import HAND_LIMIT
from engine.world import ALL_CITIES

SURE: Final = 6.0
"""Beyond these log odds the training saw too few losses to rank positions well, so they count a quarter."""
FLOOR: Final = 0.002
"""The least chance of a game that goes on, so that a hopeless one is still played out sensibly."""
CUBE: Final = 0.04
UNCURED: Final = (0.15, 0.28, 0.36, 0.41, 0.44, 0.45)
"""What a cube costs besides, and a disease by the cards that it lacks, where the network hardly minds."""
EFFORT: Final = 0.0001
"""The cost of a move, so that of two ways to the same end the shorter wins."""


@jit
def tempered(odds: float) -> float:
    return SURE + (odds - SURE) / 4 if odds > SURE else log(exp(odds) + FLOOR)


@entry
def rate(sheet: Appraisal, net: Network, nodes: list[Node]) -> None:
    """The sheet is left with the terms of the last."""
    last = sheet.last
    for index in range(len(nodes)):
        node, at = nodes[index], nodes[index].position
        guards = guarded(sheet.outlook.table, at)
        cards = at.cured ^ last.cured | at.stored ^ last.stored | at.discarded ^ last.discarded
        cubes = at.cured ^ last.cured | guards ^ sheet.guarded | at.outbreaks ^ last.outbreaks
        node.places, node.worth = 0, -EFFORT * node.length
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
            node.worth -= UNCURED[sheet.races[color].missing]
        sheet.last = at
        node.odds = tempered(log_odds(sheet, net))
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
                clock, diseases = exp(sheet.clock), exp(sheet.diseases)
                losses[place], losses[place + 1] = (
                    clock / (1 + clock + diseases),
                    diseases / (1 + clock + diseases),
                )
            place += 2
