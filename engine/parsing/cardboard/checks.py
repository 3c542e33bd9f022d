"""Whether a cardboard position is whole, and could stand on a table."""

from collections.abc import Iterator
from typing import TypeAlias

from engine.deal import HAND_SIZES, pile_sizes, piles_left
from engine.language import _, city_name, color_name, listed, ngettext, role_name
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
from engine.world import CITY_COUNT, COLORS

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
        cause = _(
            "A game has 2 to 4 players, not {number}. Each has a line like “{example}”.",
            number=len(roles),
            example="Medic in Paris: Lima",
        )
        yield lines[roles[-1]] if roles else None, cause
    if {*sheet.listed[Heading.PLAYERS]} - {len(roles)}:
        yield (
            lines[Heading.PLAYERS],
            _("That is not the number of players with a line, {number}.", number=len(roles)),
        )
    if {*sheet.listed[Heading.ACTIONS]} - {ACTIONS}:
        yield lines[Heading.ACTIONS], _("A position is taken as a turn begins. Finish or take back this one.")
    for role, hand in sheet.hands.items():
        if len(hand) > HAND_LIMIT:
            yield (
                lines[role],
                ngettext(
                    "The {role} holds {n} card, and the limit is 7.",
                    "The {role} holds {n} cards, and the limit is 7.",
                    len(hand),
                    role=role_name(role),
                ),
            )
    for color in sheet.cured if MEDIC in roles else ():
        if sheet.cubes.get((sheet.pawns[MEDIC], color)):
            cause = _(
                "That disease is cured, so the Medic would have removed the {color} cubes from {city}.",
                color=color_name(color),
                city=city_name(sheet.pawns[MEDIC]),
            )
            yield lines[MEDIC], cause
    if len(sheet.up) != 1:
        cause = _("Say whose turn begins, with one role: “{example}”.", example="Turn: Medic")
        yield lines.get(Heading.TURN), cause
    elif sheet.up - {*roles}:
        yield lines[Heading.TURN], _("No player is the {role}.", role=role_name(min(sheet.up)))
    if len(sheet.listed[Heading.STORED]) > (CONTINGENCY_PLANNER in roles):
        yield lines[Heading.STORED], _("Only the Contingency Planner stores an Event, and only one.")


def _board(sheet: Sheet) -> Problems:
    lines, stations = sheet.lines, set(sheet.listed[Heading.STATIONS])
    if not 1 <= len(stations) <= STATIONS:
        cause = _(
            "There are 1 to 6 research stations, not {number}. List them: “{example}”.",
            number=len(stations),
            example="Stations: Atlanta",
        )
        yield lines.get(Heading.STATIONS), cause
    for color in COLORS:
        total = sum(count for (_city, each), count in sheet.cubes.items() if each == color)
        if total > CUBES_PER_COLOR:
            cause = ngettext(
                "That makes {n} {color} cube, and the box has 24.",
                "That makes {n} {color} cubes, and the box has 24.",
                total,
                color=color_name(color),
            )
            yield lines[Heading.CUBES], cause
        if total and color in sheet.listed[Heading.ERADICATED]:
            cause = _(
                "There are {color} cubes on the board, so it is not eradicated.", color=color_name(color)
            )
            yield lines[Heading.ERADICATED], cause
    if len(sheet.cured) == len(COLORS):
        yield lines.get(Heading.CURED, lines.get(Heading.ERADICATED)), _("With four cures it is already won.")
    if len(sheet.infection_cards) - sum(map(len, sheet.layers)) == CITY_COUNT:
        yield lines.get(Heading.INFECTION_DISCARDS), _("That leaves no card in the Infection deck.")


def _tracks(sheet: Sheet) -> Problems:
    lines = sheet.lines
    if sheet.count(Heading.OUTBREAKS) >= LOSING_OUTBREAK:
        yield lines[Heading.OUTBREAKS], _("With 8 outbreaks the game is already lost.")
    if len(readings := sheet.epidemics) != 1:
        cause = _("These numbers do not fit a game with 4, 5 or 6 Epidemics.")
        remedy = _(
            "Say how many Epidemics were drawn, and how many the game has: “{example}”.",
            example="Epidemics: 1 of 5",
        )
        yield lines.get(Heading.EPIDEMICS), remedy if readings else " ".join((cause, remedy))
    elif {*sheet.listed[Heading.INFECTION_RATE]} - {rate := INFECTION_RATES[readings[0][0]]}:
        cause = _("With that many Epidemics drawn, the infection rate is {rate}.", rate=rate)
        yield lines[Heading.INFECTION_RATE], cause


def deck_size(sheet: Sheet) -> int:
    """Every Player card that is not named lies in the deck."""
    drawn, total = sheet.epidemics[0]
    return EPIDEMIC - len(sheet.player_cards) + total - drawn


def _player_deck(sheet: Sheet, drawn: int, total: int) -> Problems:
    lines, size, stacked = sheet.lines, deck_size(sheet), pile_sizes(len(sheet.pawns), total)
    remedy = _("Is a card missing from a hand or the Player discards, or is one too many?")
    if {*sheet.listed[Heading.CARDS_LEFT]} - {size}:
        cause = ngettext(
            "The cards that are listed leave {n} in the Player deck, not {number}.",
            "The cards that are listed leave {n} in the Player deck, not {number}.",
            size,
            number=sheet.count(Heading.CARDS_LEFT),
        )
        yield lines[Heading.CARDS_LEFT], " ".join((cause, remedy))
    elif size > sum(stacked):
        cause = ngettext(
            "The cards that are listed leave {n} in the Player deck, and it began with only {number}.",
            "The cards that are listed leave {n} in the Player deck, and it began with only {number}.",
            size,
            number=sum(stacked),
        )
        yield lines.get(Heading.PLAYER_DISCARDS), " ".join((cause, remedy))
    else:
        left = piles_left(stacked, size)
        fewest = total - len(left)
        most = fewest + (left != stacked[: len(left)])
        if not fewest <= drawn <= most:
            leaves = ngettext(
                "The cards that are listed leave {n} in the Player deck.",
                "The cards that are listed leave {n} in the Player deck.",
                size,
            )
            possible = listed(map(str, range(fewest, most + 1)), "or")
            # Translators: {possible} is a number, or two such as "1 or 2". {total} is 4, 5 or 6.
            cause = _(
                "By then {possible} of the {total} Epidemics would be drawn, not {drawn}.",
                possible=possible,
                total=total,
                drawn=drawn,
            )
            yield lines[Heading.EPIDEMICS], " ".join((leaves, cause, remedy))
