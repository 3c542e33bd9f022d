"""Whether a cardboard position is whole, and could stand on a table."""

from collections.abc import Iterator
from typing import TypeAlias

from engine.deal import HAND_SIZES, pile_sizes, piles_left
from engine.parsing.cardboard.sheet import Sheet
from engine.parsing.cardboard.words import BadPosition, Heading
from engine.pieces import (
    ACTIONS,
    CONTINGENCY_PLANNER,
    CUBES_PER_COLOR,
    EPIDEMIC,
    HAND_LIMIT,
    INFECTION_RATES,
    LOSING_OUTBREAK,
    MEDIC,
    STATIONS,
)
from engine.world import CITY_COUNT, CITY_NAMES, COLOR_NAMES, COLORS

Problems: TypeAlias = Iterator[tuple[int | None, str]]


def check(sheet: Sheet) -> None:
    problems, readings = [*_players(sheet), *_board(sheet)], sheet.epidemics
    if not problems and len({total - drawn for drawn, total in readings}) == 1:  # "3 Epidemics left"
        sheet.epidemics = [each for each in readings if not any(_player_deck(sheet, *each))] or readings
    if problems := [*problems, *_tracks(sheet)] or [*_player_deck(sheet, *sheet.epidemics[0])]:
        raise BadPosition(problems)


def _players(sheet: Sheet) -> Problems:
    lines, roles = sheet.lines, list(sheet.pawns)
    if len(roles) not in HAND_SIZES:
        cause = f"A game has 2 to 4 players, not {len(roles)}. Each has a line like “Medic in Paris: Lima”."
        yield lines[roles[-1]] if roles else None, cause
    if {*sheet.listed[Heading.PLAYERS]} - {len(roles)}:
        yield lines[Heading.PLAYERS], f"That is not the number of players with a line, {len(roles)}."
    if {*sheet.listed[Heading.ACTIONS]} - {ACTIONS}:
        yield lines[Heading.ACTIONS], "A position is taken as a turn begins. Finish or take back this one."
    for role, hand in sheet.hands.items():
        if len(hand) > HAND_LIMIT:
            yield lines[role], f"The {role} holds {len(hand)} cards, and the limit is 7."
    for color in sheet.cured if MEDIC in roles else ():
        if sheet.cubes.get((sheet.pawns[MEDIC], color)):
            cubes = f"the {COLOR_NAMES[color]} cubes from {CITY_NAMES[sheet.pawns[MEDIC]]}"
            yield lines[MEDIC], f"That disease is cured, so the Medic would have removed {cubes}."
    if len(sheet.up) != 1:
        yield lines.get(Heading.TURN), "Say whose turn begins, with one role: “Turn: Medic”."
    elif sheet.up - {*roles}:
        yield lines[Heading.TURN], f"No player is the {min(sheet.up)}."
    if len(sheet.listed[Heading.STORED]) > (CONTINGENCY_PLANNER in roles):
        yield lines[Heading.STORED], "Only the Contingency Planner stores an Event, and only one."


def _board(sheet: Sheet) -> Problems:
    lines, stations = sheet.lines, set(sheet.listed[Heading.STATIONS])
    if not 1 <= len(stations) <= STATIONS:
        cause = f"There are 1 to 6 research stations, not {len(stations)}. List them: “Stations: Atlanta”."
        yield lines.get(Heading.STATIONS), cause
    for color, name in enumerate(COLOR_NAMES):
        total = sum(count for (_, each), count in sheet.cubes.items() if each == color)
        if total > CUBES_PER_COLOR:
            yield lines[Heading.CUBES], f"That makes {total} {name} cubes, and the box has 24."
        if total and color in sheet.listed[Heading.ERADICATED]:
            yield lines[Heading.ERADICATED], f"There are {name} cubes on the board, so it is not eradicated."
    if len(sheet.cured) == len(COLORS):
        yield lines.get(Heading.CURED, lines.get(Heading.ERADICATED)), "With four cures it is already won."
    if len(sheet.infection_cards) - sum(map(len, sheet.layers)) == CITY_COUNT:
        yield lines.get(Heading.INFECTION_DISCARDS), "That leaves no card in the Infection deck."


def _tracks(sheet: Sheet) -> Problems:
    lines, listed = sheet.lines, sheet.listed
    if sheet.count(Heading.OUTBREAKS) >= LOSING_OUTBREAK:
        yield lines[Heading.OUTBREAKS], "With 8 outbreaks the game is already lost."
    if len(readings := sheet.epidemics) != 1:
        cause = "" if readings else "These numbers do not fit a game with 4, 5 or 6 Epidemics. "
        remedy = "Say how many Epidemics were drawn, and how many the game has: “Epidemics: 1 of 5”."
        yield lines.get(Heading.EPIDEMICS), cause + remedy
    elif {*listed[Heading.INFECTION_RATE]} - {rate := INFECTION_RATES[readings[0][0]]}:
        yield lines[Heading.INFECTION_RATE], f"With that many Epidemics drawn, the infection rate is {rate}."


def deck_size(sheet: Sheet) -> int:
    """Every Player card that is not named lies in the deck."""
    drawn, total = sheet.epidemics[0]
    return EPIDEMIC - len(sheet.player_cards) + total - drawn


def _player_deck(sheet: Sheet, drawn: int, total: int) -> Problems:
    lines, size, stacked = sheet.lines, deck_size(sheet), pile_sizes(len(sheet.pawns), total)
    leaves = f"The cards that are listed leave {size} in the Player deck"
    remedy = "Is a card missing from a hand or the Player discards, or is one too many?"
    if {*sheet.listed[Heading.CARDS_LEFT]} - {size}:
        yield lines[Heading.CARDS_LEFT], f"{leaves}, not {sheet.count(Heading.CARDS_LEFT)}. {remedy}"
    elif size > sum(stacked):
        yield lines.get(Heading.PLAYER_DISCARDS), f"{leaves}, and it began with only {sum(stacked)}. {remedy}"
    else:
        left = piles_left(stacked, size)
        fewest = total - len(left)
        most = fewest + (left != stacked[: len(left)])
        if not fewest <= drawn <= most:
            possible = f"{fewest} or {most}" if most > fewest else fewest
            cause = f"{leaves}. By then {possible} of the {total} Epidemics would be drawn, not {drawn}."
            yield lines[Heading.EPIDEMICS], f"{cause} {remedy}"
