"""A cardboard position as it was typed, read line by line."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple, assert_never

from engine.cardboard import words
from engine.cardboard.cubes import CubeList
from engine.cardboard.headings import HEADING, Heading, opening, statements
from engine.cardboard.words import COLON, MARKS, SEMICOLON, all_named, tokens_of
from engine.infection import CITY_LIMIT
from engine.names import CARD, CITY, COLOR, EVENT, ROLE, Names, either
from engine.pieces import CARD_NAMES, DIFFICULTIES, EVENTS, Card, Role
from engine.refusal import Refusal
from engine.world import CITY_NAMES, COLOR_NAMES, City, Color

TEXT_LIMIT = 4000
"""What a form in Discord holds."""
MOST_PROBLEMS = 6

_DIFFICULTY = Names("difficulty", {**DIFFICULTIES, "normal": DIFFICULTIES["standard"]})
_SUBJECT = Names[Heading | Role]("role or heading", {**HEADING.things, **ROLE.things})
_BESIDE_NUMBERS = ("is", "at", "out", "of", "so", "far", "counter", "track", "marker", "drawn", "total")
_STANDS, _HOLDS = ("in", "at", "on"), ("with", "has", "holds", "holding", "hand", "cards")
_LISTS = (
    *(Heading.CUBES, Heading.STATIONS, Heading.CURED, Heading.ERADICATED, Heading.REMOVED),
    *(Heading.PLAYER_DISCARDS, Heading.INFECTION_DISCARDS, Heading.ON_TOP),
)


class BadPosition(Refusal):
    """The message has a line for each problem, with the number of the typed line that it is in."""

    def __init__(self, problems: list[tuple[int | None, str]]) -> None:
        self.problems = problems
        shown = (f"Line {line}: {cause}" if line else cause for line, cause in problems[:MOST_PROBLEMS])
        super().__init__("\n".join(shown))


class Seated(NamedTuple):
    line: int
    role: Role
    pawn: City
    hand: list[Card]


def has_a_player(text: str) -> bool:
    return any(isinstance(opening(tokens_of(line))[0], Role) for line in text.splitlines())


@dataclass
class Sheet:
    players: list[Seated] = field(default_factory=list)
    turn: Role | None = None
    cubes: dict[tuple[City, Color], int] = field(default_factory=dict)
    listed: dict[Heading, list[int]] = field(default_factory=lambda: {heading: [] for heading in Heading})
    """The cities, cards, colors or numbers under each heading."""
    layers: list[list[City]] = field(default_factory=list)
    """One for each "On top", top first."""
    lines: dict[Heading, int] = field(default_factory=dict)
    """Where each heading first stands."""
    player_cards: dict[Card, int] = field(default_factory=dict)
    infection_cards: dict[City, int] = field(default_factory=dict)
    """Like `player_cards`, those that are named, each with its line."""
    _cube_list: CubeList = field(default_factory=CubeList)

    @classmethod
    def of(cls, text: str) -> "Sheet":
        if len(text) > TEXT_LIMIT:
            raise BadPosition([(None, f"A position has at most {TEXT_LIMIT:,} characters.")])
        sheet, problems = cls(), list[tuple[int | None, str]]()
        subject: Heading | Role | None = None
        for number, line in statements(text):
            begun, tokens = opening(tokens_of(line))
            if not (begun or any(words.pieces(tokens))) or len(problems) == MOST_PROBLEMS:
                continue
            try:
                subject = begun or _going_on(subject, tokens)
                if isinstance(begun, Heading):
                    sheet._begin(number, begun)
                if re.search(r"[:=]\s*[-−]\d|\d\.\d", line):
                    raise Refusal("Numbers here are whole, and none is negative.")
                if subject in (Heading.CUBES, Heading.CURED, Heading.ERADICATED):
                    _, tokens = opening(tokens_of(line, painted=True))
                if isinstance(subject, Heading):
                    sheet._read(number, subject, tokens)
                elif begun:
                    sheet._seat(number, subject, tokens)
                elif sheet.players and sheet.players[-1].role is subject:
                    sheet.players[-1].hand.extend(sheet._cards(number, tokens))
            except Refusal as refusal:
                problems.append((number, str(refusal)))
        if problems:
            raise BadPosition(problems)
        return sheet

    def count(self, heading: Heading) -> int:
        return next(iter(self.listed[heading]), 0)

    @property
    def all_epidemics(self) -> int | None:
        return next(iter(self.listed[Heading.EPIDEMICS][1:] or self.listed[Heading.DIFFICULTY]), None)

    @property
    def cured(self) -> set[Color]:
        return {*self.listed[Heading.CURED], *self.listed[Heading.ERADICATED]}

    def _begin(self, line: int, heading: Heading) -> None:
        self.lines.setdefault(heading, line)
        self._cube_list = CubeList()
        if heading is Heading.ON_TOP:
            self.layers.append([])

    def _seat(self, line: int, role: Role, tokens: list[str]) -> None:
        if twin := next((player for player in self.players if player.role is role), None):
            raise Refusal(
                f"The {role} is in line {twin.line} already. If that role is up, write “Turn: {role}”."
            )
        if tokens[:1] + tokens[2:3] == [COLON, SEMICOLON] and "".join(tokens[3:4]).casefold() in _STANDS:
            tokens = tokens[3:]  # "Medic (Ana) in Paris"
        marked = [SEMICOLON if token.casefold() in _HOLDS else token for token in tokens]
        named = [token for token in marked if token not in MARKS]
        if said_where := len(named) > 1 and named[0].casefold() in _STANDS:
            marked.remove(named[0])
        cards = all_named(CARD, marked)
        # In "Medic: Paris, Lima", Paris may be a card as well as the pawn's city.
        only_a_hand = marked[:1] == [COLON] and not said_where and not {COLON, SEMICOLON} & {*marked[1:]}
        if not cards or cards[0] in EVENTS or only_a_hand:
            raise Refusal(
                f"Say where the pawn stands and then the hand, such as “{role} in Paris: Lima, Cairo”."
            )
        self.players.append(Seated(line, role, cards[0], _once(cards[1:], self.player_cards, line, "Player")))

    def _cards(self, line: int, tokens: list[str]) -> list[Card]:
        return _once(all_named(CARD, tokens), self.player_cards, line, "Player")

    def _read(self, line: int, heading: Heading, tokens: list[str]) -> None:
        listed, opens = self.listed[heading], self.lines[heading] == line
        # A drawn Epidemic lies on the discard pile at many tables, and is counted in its own line.
        cards = [token for token in tokens if token.casefold() not in ("epidemic", "epidemics")]
        match heading:
            case Heading.PLAYERS:
                said = [words.in_digits(word) for piece in words.pieces(tokens) for word in piece]
                if not all(map(str.isdecimal, said)):
                    raise Refusal("Give each player a line, such as “Medic in Paris: Lima, Cairo”.")
                listed += map(words.number, said)
            case Heading.TURN:
                who = tokens[2:] if tokens[1:2] == [COLON] and tokens[0].isdecimal() else tokens  # "Turn 5:"
                numbered = any(map(str.isdecimal, who))
                if numbered or len(roles := [*filter(None, [self.turn]), *all_named(ROLE, who)]) > 1:
                    raise Refusal("Name only the one role whose turn begins, such as “Turn: Medic”.")
                self.turn = next(iter(roles), None)
            case Heading.CUBES:
                for city, color, count in self._cube_list.read(tokens):
                    self._place(city, color, count)
            case Heading.STATIONS:
                listed += _counted(CITY, tokens) if opens else all_named(CITY, tokens)
            case Heading.CURED | Heading.ERADICATED:
                colors = _counted(COLOR, tokens) if opens else all_named(COLOR, tokens)
                if colors and words.DENIALS & {token.casefold() for token in tokens}:
                    raise Refusal(f"Name only the colors that are {str(heading).lower()}.")
                listed += colors
            case Heading.DIFFICULTY:
                listed += all_named(_DIFFICULTY, tokens)
            case Heading.OUTBREAKS | Heading.EPIDEMICS | Heading.RATE | Heading.DECK | Heading.ACTIONS:
                if listed:
                    raise Refusal(f"“{heading}” is in line {self.lines[heading]} already.")
                listed += _numbers(heading, tokens)
            case Heading.PLAYER_DISCARDS:
                listed += self._cards(line, cards)
            case Heading.STORED:
                listed += _once(all_named(EVENT, tokens), self.player_cards, line, "Player")
            case Heading.INFECTION_DISCARDS | Heading.ON_TOP:
                cities = _once(all_named(CITY, tokens), self.infection_cards, line, "Infection")
                (self.layers[-1] if heading is Heading.ON_TOP else listed).extend(cities)
            case Heading.REMOVED:
                gone = all_named(CARD, cards)
                _once([card for card in gone if card in EVENTS], self.player_cards, line, "Player")
                _once([card for card in gone if card not in EVENTS], self.infection_cards, line, "Infection")
            case _:
                assert_never(heading)

    def _place(self, city: City, color: Color, count: int) -> None:
        name, paint = CITY_NAMES[city], COLOR_NAMES[color]
        if (city, color) in self.cubes:
            raise Refusal(
                f"The {paint} cubes of {name} are given twice. Name any other color: “{name} 1 red”."
            )
        if count > CITY_LIMIT:
            raise Refusal(f"{name} has {count} {paint} cubes, and a city holds at most 3 of a color.")
        self.cubes[city, color] = count


def _numbers(heading: Heading, tokens: list[str]) -> list[int]:
    said = [
        word for piece in words.pieces(tokens) for word in piece if word.casefold() not in _BESIDE_NUMBERS
    ]
    if stray := [word for word in said if not words.in_digits(word).isdecimal()]:
        example = "1 of 5" if heading is Heading.EPIDEMICS else "2"
        raise Refusal(f"{words.echoed(stray[:1])} is not a number. Write it like “{heading}: {example}”.")
    return [words.number(words.in_digits(word)) for word in said]


def _counted(names: Names[int], tokens: list[str]) -> list[int]:
    """A list that may say how long it is: "2 stations: Atlanta, Paris"."""
    things = all_named(names, [token for token in tokens if not token.isdecimal()])
    for count in map(words.number, filter(str.isdecimal, tokens)):
        if count != len(things):
            raise Refusal(f"This line says {count}, and names {len(things)}. The names alone will do.")
    return things


def _once(cards: list[Card], seen: dict[Card, int], line: int, deck: str) -> list[Card]:
    for card in cards:
        if card in seen:
            where = "this line" if seen[card] == line else f"line {seen[card]}"
            raise Refusal(f"There is only one {deck} card {CARD_NAMES[card]}, and it is in {where} already.")
        seen[card] = line
    return cards


def _going_on(subject: Heading | Role | None, tokens: list[str]) -> Heading | Role:
    """For a line that begins with no heading or role: that of the line above, if this can be more of it."""
    first = next(words.pieces(tokens))
    goes_on = COLON not in tokens or tokens[0].casefold() in _HOLDS
    if subject is Heading.CUBES and not goes_on:
        goes_on = tokens[-1] == COLON or any(words.in_digits(token).isdecimal() for token in tokens)
    if subject and goes_on and (subject in _LISTS or isinstance(subject, Role)):
        return subject
    if CITY.whole(first[0]) is not None:
        raise Refusal(f"{words.echoed(first)} needs a heading before it, such as “Cubes:” or “Stations:”.")
    guesses = _SUBJECT.matching(" ".join(first)) or _SUBJECT.matching(first[0])
    guess = f" Did you mean {either(list(dict.fromkeys(map(str, guesses)))[:2])}?" if guesses else ""
    raise Refusal(f"{words.echoed(first)} is neither a role nor a heading such as “Cubes:”.{guess}")
