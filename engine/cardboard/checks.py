"""Whether a cardboard position is whole, and could stand on a table."""

from collections.abc import Iterator
from typing import TypeAlias

from engine.cardboard.headings import Heading
from engine.cardboard.sheet import BadPosition, Sheet
from engine.deal import HAND_SIZES, pile_sizes, piles_left
from engine.pieces import (
    ACTIONS,
    CONTINGENCY_PLANNER,
    CUBES_PER_COLOR,
    DIFFICULTIES,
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
    problems = [*_players(sheet), *_board(sheet), *_tracks(sheet)] or [*_player_deck(sheet)]
    if problems:
        raise BadPosition(problems)


def _players(sheet: Sheet) -> Problems:
    players, roles = sheet.players, [player.role for player in sheet.players]
    if len(players) not in HAND_SIZES:
        yield (
            players[-1].line if players else None,
            f"A game has 2 to 4 players, not {len(players)}. Each has a line such as “Medic in Paris: Lima”.",
        )
    if sheet.listed[Heading.PLAYERS] not in ([], [len(players)]):
        yield sheet.lines[Heading.PLAYERS], f"That is not the number of players with a line, {len(players)}."
    if sheet.listed[Heading.ACTIONS] not in ([], [ACTIONS]):
        remedy = "Finish this turn on your table, or take its actions back."
        yield sheet.lines[Heading.ACTIONS], f"A position is taken as a turn begins. {remedy}"
    for player in players:
        if len(player.hand) > HAND_LIMIT:
            yield player.line, f"The {player.role} holds {len(player.hand)} cards, and the limit is 7."
        for color in sheet.cured if player.role is MEDIC else ():
            if sheet.cubes.get((player.pawn, color)):
                cubes = f"the {COLOR_NAMES[color]} cubes from {CITY_NAMES[player.pawn]}"
                yield player.line, f"That disease is cured, so the Medic would have removed {cubes}."
    if sheet.turn is None:
        yield sheet.lines.get(Heading.TURN), "Say whose turn begins, such as “Turn: Medic”."
    elif sheet.turn not in roles:
        yield sheet.lines[Heading.TURN], f"No player is the {sheet.turn}."
    if len(sheet.listed[Heading.STORED]) > (CONTINGENCY_PLANNER in roles):
        yield sheet.lines[Heading.STORED], "Only the Contingency Planner stores an Event, and only one."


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
        yield (
            lines.get(Heading.CURED, lines.get(Heading.ERADICATED)),
            "With four cures the game is already won.",
        )
    if len(sheet.infection_cards) - sum(map(len, sheet.layers)) == CITY_COUNT:
        yield lines.get(Heading.INFECTION_DISCARDS), "That leaves no card in the Infection deck."


def _tracks(sheet: Sheet) -> Problems:
    lines, listed = sheet.lines, sheet.listed
    if listed[Heading.OUTBREAKS][1:] not in ([], [LOSING_OUTBREAK]):
        yield lines[Heading.OUTBREAKS], "Give one number, such as “Outbreaks: 2”."
    elif sheet.count(Heading.OUTBREAKS) >= LOSING_OUTBREAK:
        yield lines[Heading.OUTBREAKS], "With 8 outbreaks the game is already lost."
    drawn, total, line = sheet.count(Heading.EPIDEMICS), sheet.all_epidemics, lines.get(Heading.EPIDEMICS)
    if total is None or len(listed[Heading.EPIDEMICS]) not in (1, 2):
        yield line, "Say how many Epidemics were drawn, and how many the game has: “Epidemics: 1 of 5”."
    elif total not in DIFFICULTIES.values():
        yield line, f"A game has 4, 5 or 6 Epidemics, not {total}."
    elif drawn > total:
        yield line, f"{drawn} Epidemics cannot have been drawn, of only {total}."
    elif listed[Heading.DIFFICULTY] not in ([], [total]):
        yield lines[Heading.DIFFICULTY], f"That is not the difficulty with {total} Epidemics."
    elif listed[Heading.RATE] not in ([], [rate := INFECTION_RATES[drawn]]):
        yield lines[Heading.RATE], f"With {drawn} of the Epidemics drawn, the infection rate is {rate}."


def deck_size(sheet: Sheet) -> int:
    """Every Player card that is not named lies in the deck."""
    return EPIDEMIC - len(sheet.player_cards) + (sheet.all_epidemics or 0) - sheet.count(Heading.EPIDEMICS)


def _player_deck(sheet: Sheet) -> Problems:
    lines, total, size = sheet.lines, sheet.all_epidemics or 0, deck_size(sheet)
    stacked, drawn = pile_sizes(len(sheet.players), total), sheet.count(Heading.EPIDEMICS)
    leaves = f"The cards that are listed leave {size} in the Player deck"
    remedy = "Is a card missing from a hand or the Player discards, or is one too many?"
    if sheet.listed[Heading.DECK] not in ([], [size]):
        yield lines[Heading.DECK], f"{leaves}, not {sheet.count(Heading.DECK)}. {remedy}"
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
