"""The terms for each cure's errands: how soon its cards can change hands, and be brought to a station."""

from engine.advisor.player.core import terms
from engine.advisor.player.core.bitsets import members
from engine.advisor.player.core.card_terms import collection, held
from engine.advisor.player.core.compiling import jit
from engine.advisor.player.core.pawn_terms import free, reach
from engine.advisor.player.core.records import NOBODY, Handover, Outlook, Position
from engine.advisor.player.core.terms import Appraisal, add, steps
from engine.pieces import ACTIONS, FREE_TRAVEL, Seat
from engine.world import Color

LAST_CARD, LAST_TWO, ONE_OF_TWO, EARLY, SECOND, RIVAL = range(6)
"""What a hand-over is for. `SECOND` is the one after the nearest, and `RIVAL` one to the second collector."""


@jit
def measure_errands(sheet: Appraisal, at: Position, color: Color) -> None:
    outlook, race = sheet.outlook, sheet.races[color]
    lead, missing, left = race.lead, race.missing, outlook.left
    station, rescue = sheet.station[lead], 1.0 if (held(at) | at.stored) & FREE_TRAVEL else 0.0
    if not missing:
        turn = _acts(outlook, lead, 0 if rescue else station, 0)
        steps(sheet, terms.STATION_TRIP, min(station, 6), 1.0)
        steps(sheet, terms.CURE_TURN, min(turn, 6), 1.0)
        steps(sheet, terms.SLACK, _lateness(turn, left), 1.0)
        add(sheet, terms.STATION_NEAR, sheet.to_station[at.pawns[lead]] / 4)
        add(sheet, terms.RESCUE, rescue)
        return
    if missing <= 2:
        add(sheet, terms.STATION_NEAR + missing, station / 4)
        add(sheet, terms.NEXT_DRAW_STATION + min(station // 2, 2), 2 * race.next_draw)
    if not race.offers or (missing > 3 and race.effort > 3):
        return
    count, several = _handovers(sheet, at, lead, color), int(missing > 1)
    first = sheet.handovers[0]
    stage = LAST_CARD if missing == 1 else EARLY if missing > 2 else LAST_TWO if count > 1 else ONE_OF_TWO
    _progress(sheet, at, first, lead, stage)
    steps(sheet, terms.NEEDED_TURN + 7 * several, 6 if first.turn >= left else min(first.turn, 5), race.need)
    steps(sheet, terms.NEEDED_ACTIONS + 9 * several, min(first.actions, 8), race.need)
    if several and count > 1:
        _progress(sheet, at, sheet.handovers[1], lead, SECOND)
    if missing <= count:
        turn = sheet.handovers[missing - 1].cure_turn
        for earlier in range(missing - 1):
            turn += 0 if sheet.handovers[earlier].giver == outlook.table.researcher else outlook.table.players
        steps(sheet, terms.RELAYED_TURN + 10 * several, min(turn, 9), 1.0)
        steps(sheet, terms.SLACK + 10 * min(missing, 2), _lateness(turn, left), 1.0)
        add(sheet, terms.RESCUE + 1, rescue)
    if race.rival != NOBODY:
        _handovers(sheet, at, race.rival, color)
        _progress(sheet, at, sheet.handovers[0], race.rival, RIVAL)


@jit
def _acts(outlook: Outlook, seat: Seat, actions: int, earliest: int) -> int:
    """The seat's first turn, from `earliest` on, with an action left after spending `actions`."""
    turn = outlook.waits[seat] + actions // ACTIONS * outlook.table.players
    while turn < earliest:
        turn += outlook.table.players
    return turn


@jit
def _arrived(outlook: Outlook, seat: Seat, actions: int) -> int:
    """The first turn that finds the seat's pawn at the end of a journey."""
    return _acts(outlook, seat, actions - 1, 0) + 1 if actions else 0


@jit
def _lateness(turn: int, left: int) -> int:
    """0 with plenty of turns to spare, 7 in the very last turn, and more after the end."""
    return max(0, min(turn - left + 8, 9))


@jit
def _handovers(sheet: Appraisal, at: Position, taker: Seat, color: Color) -> int:
    """Fill `sheet.handovers`, nearest first, and give their number."""
    outlook, table, race, found = sheet.outlook, sheet.outlook.table, sheet.races[color], sheet.handovers
    missing, offers, _ = collection(outlook, at, taker, color)
    players, there, count = table.players, at.pawns[taker], 0
    for giver in range(players):
        here = at.pawns[giver]
        for card in members(at.hands[giver] & offers):
            if giver == table.researcher:
                going, coming = reach(sheet, at, giver, there), reach(sheet, at, taker, here)
                gives, takes = _acts(outlook, giver, going, 0), _acts(outlook, taker, coming, 0)
                actions, fetching, onward = free(sheet, here, there), 0, sheet.station[taker]
                cured = _acts(outlook, taker, coming + missing + sheet.to_station[here], 0)
            else:
                going, coming = free(sheet, here, card), free(sheet, there, card)
                actions, onward = going + coming + 2, sheet.to_station[card]
                if race.kept >> card & 1:  # Otherwise the card itself may be counted among the fares.
                    going, coming = reach(sheet, at, giver, card), reach(sheet, at, taker, card)
                gives = _acts(outlook, giver, going, _arrived(outlook, taker, coming))
                takes = _acts(outlook, taker, coming, _arrived(outlook, giver, going))
                fetching = min(going, coming)
                cured = _acts(outlook, taker, coming + 1 + onward, takes + (onward + 1) // ACTIONS)
            turn = min(gives, takes)
            cured = min(cured, _acts(outlook, taker, 0, gives) + onward // ACTIONS * players)
            if table.dispatcher != NOBODY:
                party = table.dispatcher == giver or table.dispatcher == taker
                met = _acts(outlook, table.dispatcher, fetching + party, 0)
                turn = min(turn, min(_acts(outlook, giver, 0, met), _acts(outlook, taker, 0, met)))
                cured = min(cured, _acts(outlook, taker, 0, met + party) + (onward + 1) // ACTIONS * players)
            place, count = count, count + 1
            while place and found[place - 1].turn + found[place - 1].actions > turn + actions:
                found[place] = found[place - 1]
                place -= 1
            new = found[place]
            new.giver, new.card, new.turn, new.actions, new.cure_turn = giver, card, turn, actions, cured
    return count


@jit
def _progress(sheet: Appraisal, at: Position, handover: Handover, taker: Seat, stage: int) -> None:
    table, late = sheet.outlook.table, handover.turn >= sheet.outlook.left
    alone = table.dispatcher == NOBODY
    if handover.giver == table.researcher:
        steps(sheet, terms.VISIT_TURN + 5 * stage, 4 if late else min(handover.turn, 3), 1.0)
        steps(sheet, terms.VISIT + 6 * stage, min(handover.actions, 5 if alone else 2), 1.0)
        return
    going = free(sheet, at.pawns[handover.giver], handover.card)
    coming = free(sheet, at.pawns[taker], handover.card)
    steps(sheet, terms.HANDOVER_TURN + 7 * stage, 6 if late else min(handover.turn, 5), 1.0)
    steps(sheet, (terms.NEARER if alone else terms.DISPATCHED) + 4 * stage, min(min(going, coming), 3), 1.0)
    steps(sheet, terms.FARTHER + 6 * stage, min(max(going, coming), 5 if alone else 2), 1.0)
