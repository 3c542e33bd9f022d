"""The game record (docs/records.md): a start position and every move, all by name."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar, get_args

import msgspec
from msgspec import Struct

from engine import names
from engine.deal import turn_start
from engine.facts import Fact
from engine.infection import CITY_LIMIT
from engine.moves import Move
from engine.pieces import (
    CARD_NAMES,
    CONTINGENCY_PLANNER,
    CUBES_PER_COLOR,
    EPIDEMIC,
    EVENTS,
    HAND_LIMIT,
    INFECTION_RATES,
    LOSING_OUTBREAK,
    STATIONS,
    Seat,
)
from engine.refusal import IllegalMove, Refusal
from engine.rules import apply
from engine.state import State
from engine.world import CITIES, CITY_NAMES, COLOR_NAMES, COLORS, bits, members

T = TypeVar("T")
FORMAT = 1
SIZE_LIMIT = 1_000_000

_KINDS: dict[str, type[Move]] = {str(kind.__struct_config__.tag): kind for kind in get_args(Move)}
_ANY_CARD = names.Names("card", {name: card for card, name in enumerate(CARD_NAMES)})
_SEAT_FIELDS = ("seat", "pawn", "other")
_PAWN_OPTIONAL = ("drive", "direct_flight", "charter_flight", "shuttle_flight")


class BadRecord(Refusal):
    """The file is not a record, or its start is impossible. The message names the field."""


class _Player(Struct, forbid_unknown_fields=True):
    role: str
    city: str
    hand: list[str]
    stored: str | None = None


class _Start(Struct):
    players: list[_Player]
    active: int
    cubes: dict[str, dict[str, int]]
    stations: list[str]
    cured: list[str]
    outbreaks: int
    epidemics: int
    player_deck: list[str]
    player_discard: list[str]
    infection_deck: list[str]
    infection_discard: list[str]


class _File(Struct):
    start: _Start
    moves: list[dict[str, Any]]


class Replay(NamedTuple):
    start: State
    steps: list[tuple[Move, State, list[Fact]]]
    """Each legal move, with the state after it and its facts."""
    refusal: str | None
    """Why the move after the last step was refused."""

    @property
    def final(self) -> State:
        return self.steps[-1][1] if self.steps else self.start


def replay(data: bytes) -> Replay:
    """Read a record, and play it as far as the rules allow. Raises BadRecord."""
    record = _decode(data)
    start = state = _read_start(record.start)
    # A malformed move makes the whole file unreadable, even if an earlier one is refused.
    for number, entry in enumerate(record.moves, 1):
        _read_move(entry, f"move {number}", start.active)
    steps: list[tuple[Move, State, list[Fact]]] = []
    for entry in record.moves:
        move = _read_move(entry, "", state.active)
        try:
            state, facts = apply(state, move)
        except IllegalMove as refusal:
            return Replay(start, steps, str(refusal))
        steps.append((move, state, facts))
    return Replay(start, steps, None)


def _decode(data: bytes) -> _File:
    if len(data) > SIZE_LIMIT:
        raise BadRecord(f"the file is over {SIZE_LIMIT:,} bytes, the limit for a record")
    if not data.strip():
        raise BadRecord("the file is empty")
    try:
        try:
            # Given bytes, the standard parser knows UTF-8, UTF-16 and byte order marks.
            document = json.loads(data, object_pairs_hook=_no_repeats)
        except UnicodeDecodeError:
            document = json.loads(data.decode("cp1252"), object_pairs_hook=_no_repeats)
    except (ValueError, RecursionError) as error:
        raise BadRecord(f"not JSON: {error}") from None
    if not isinstance(document, dict) or "format" not in document:
        raise BadRecord("format: missing, so this is not a game record")
    if document["format"] != FORMAT or document["format"] is True:
        raise BadRecord(f"format: this release reads format {FORMAT}, not {document['format']!r:.40}")
    try:
        return msgspec.convert(document, _File)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadRecord(str(error).replace("$.", "")) from None


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).items():
        _require(count == 1, f"{key!r:.60}", "stands twice in one object")
    return dict(pairs)


def _require(holds: bool, field: str, cause: str) -> None:
    if not holds:
        raise BadRecord(f"{field}: {cause}")


def _named(kind: names.Names[T], text: object, field: str) -> T:
    thing = kind.exact(text) if isinstance(text, str) else None
    if thing is None:
        raise BadRecord(f"{field}: unknown {kind.kind} {text!r:.60}")
    return thing


def _all_named(kind: names.Names[T], texts: object, field: str) -> list[T]:
    if not isinstance(texts, list):
        raise BadRecord(f"{field}: expected a list of names")
    return [_named(kind, text, field) for text in texts]


def _each_once(places: dict[str, Sequence[Any]], spelling: Sequence[str] | None = None) -> None:
    seen: dict[Any, str] = {}
    for field, items in places.items():
        for item in items:
            name = spelling[item] if spelling else item
            _require(item not in seen, field, f"{name} appears twice (also in {seen.get(item)})")
            seen[item] = field


def _read_start(start: _Start) -> State:
    _require(2 <= len(start.players) <= 4, "start.players", f"needs 2 to 4, not {len(start.players)}")
    _require(1 <= start.active <= len(start.players), "start.active", f"there is no seat {start.active}")
    roles, pawns, hands, stored = [], [], [], None
    cards: dict[str, Sequence[int]] = {}
    for index, player in enumerate(start.players):
        field = f"start.players[{index}]"
        roles.append(_named(names.ROLE, player.role, f"{field}.role"))
        pawns.append(_named(names.CITY, player.city, f"{field}.city"))
        cards[f"{field}.hand"] = hand = _all_named(names.CARD, player.hand, f"{field}.hand")
        _require(len(hand) <= HAND_LIMIT, f"{field}.hand", f"{len(hand)} cards are over the limit of seven")
        hands.append(bits(hand))
        if player.stored is not None:
            stored = _named(names.CARD, player.stored, f"{field}.stored")
            allowed = stored in EVENTS and roles[-1] is CONTINGENCY_PLANNER
            _require(allowed, f"{field}.stored", "only the Contingency Planner stores, and only an Event")
            cards[f"{field}.stored"] = [stored]
    _each_once({"start.players": roles})

    deck = _all_named(_ANY_CARD, start.player_deck, "start.player_deck")
    discard = _all_named(_ANY_CARD, start.player_discard, "start.player_discard")
    # A resolved Epidemic is out of the game wherever its card was laid.
    discard = [card for card in discard if card != EPIDEMIC]
    cards |= {
        "start.player_deck": [card for card in deck if card != EPIDEMIC],
        "start.player_discard": discard,
    }
    _each_once(cards, CARD_NAMES)
    missing = set(CITIES).difference(*cards.values())
    _require(not missing, "start.player_deck", f"City cards missing: {', '.join(_spelled(sorted(missing)))}")

    cities = {
        field: _all_named(names.CITY, getattr(start, field), f"start.{field}")
        for field in ("infection_deck", "infection_discard", "stations")
    }
    _each_once({f"start.{field}": cities[field] for field in cities if field != "stations"}, CARD_NAMES)
    _each_once({"start.stations": cities["stations"]}, CARD_NAMES)
    _require(
        1 <= len(start.stations) <= STATIONS, "start.stations", f"needs 1 to 6, not {len(start.stations)}"
    )
    cured = _all_named(names.COLOR, start.cured, "start.cured")
    _each_once({"start.cured": cured}, COLOR_NAMES)
    _require(len(cured) < len(COLORS), "start.cured", "with four cures the game is already won")
    _require(
        0 <= start.outbreaks < LOSING_OUTBREAK, "start.outbreaks", f"needs 0 to 7, not {start.outbreaks}"
    )
    fits = 0 <= start.epidemics < len(INFECTION_RATES) - deck.count(EPIDEMIC)
    _require(fits, "start.epidemics", "resolved Epidemics and those in the deck must come to 0 to 6")
    return turn_start(
        roles=roles,
        pawns=pawns,
        hands=hands,
        stored=stored,
        active=start.active - 1,
        cubes=_read_cubes(start.cubes),
        stations=bits(cities["stations"]),
        cured=bits(cured),
        outbreaks=start.outbreaks,
        epidemics=start.epidemics,
        player_deck=deck,
        piles=[len(deck)],
        player_discard=bits(discard),
        infection_deck=cities["infection_deck"],
        infection_discard=cities["infection_discard"],
    )


def _read_cubes(written: dict[str, dict[str, int]]) -> dict[tuple[int, int], int]:
    cubes: dict[tuple[int, int], int] = {}
    totals: Counter[int] = Counter()
    for name, counts in written.items():
        city = _named(names.CITY, name, "start.cubes")
        field = f"start.cubes.{CITY_NAMES[city]}"
        for color_name, count in counts.items():
            color = _named(names.COLOR, color_name, field)
            _require(0 <= count <= CITY_LIMIT, field, f"a city holds up to 3 cubes of a color, not {count}")
            _require((city, color) not in cubes, field, f"{COLOR_NAMES[color]} appears twice")
            cubes[city, color] = count
            totals[color] += count
    for color, total in totals.items():
        _require(total <= CUBES_PER_COLOR, "start.cubes", f"{total} {COLOR_NAMES[color]} cubes, of only 24")
    return cubes


def _written_name(field: str) -> str:
    return "from" if field == "moved" else field


def _read_move(entry: dict[str, Any], place: str, active: Seat) -> Move:
    do = str(entry.get("do")).strip().lower()
    _require(do in _KINDS, f"{place}.do", f"unknown move {entry.get('do')!r:.60}")
    kind = _KINDS[do]
    strangers = entry.keys() - {"do", *map(_written_name, kind.__struct_fields__)}
    _require(not strangers, place, f"{do} has no field {min(strangers, default='')!r:.60}")
    values: dict[str, Any] = {}
    for field in kind.__struct_fields__:
        value, where = entry.get(_written_name(field)), f"{place}.{_written_name(field)}"
        if value is None and field == "pawn" and do in _PAWN_OPTIONAL:
            values[field] = active
        elif value is None:
            _require(field == "moved", where, f"missing from {do}")
        elif field in _SEAT_FIELDS:
            _require(type(value) is int, where, "expected a seat number")
            values[field] = value - 1
        elif field in ("cards", "order"):
            values[field] = tuple(_all_named(_ANY_CARD, value, where))
        else:
            values[field] = _named(
                {"color": names.COLOR, "card": _ANY_CARD}.get(field, names.CITY), value, where
            )
    return kind(**values)


def _spelled(cards: Iterable[int]) -> list[str]:
    return [CARD_NAMES[card] for card in cards]


def _write_move(move: Move) -> Iterator[tuple[str, Any]]:
    yield "do", move.__struct_config__.tag
    for field, value in msgspec.structs.asdict(move).items():
        if field in _SEAT_FIELDS:
            yield field, value + 1
        elif isinstance(value, tuple):
            yield field, _spelled(value)
        elif value is not None:
            yield _written_name(field), (COLOR_NAMES if field == "color" else CARD_NAMES)[value]


def write_position(state: State) -> dict[str, Any]:
    """A state in the shape of a record's `start`."""
    counts = (
        {COLOR_NAMES[c]: state.count(city, c) for c in COLORS if state.count(city, c)} for city in CITIES
    )
    stored = None if state.stored is None else CARD_NAMES[state.stored]
    return {
        "players": [
            {
                "role": role.value,
                "city": CITY_NAMES[pawn],
                "hand": _spelled(members(hand)),
                "stored": stored if role is CONTINGENCY_PLANNER else None,
            }
            for role, pawn, hand in zip(state.roles, state.pawns, state.hands, strict=True)
        ],
        "active": state.active + 1,
        "cubes": {name: cubes for name, cubes in zip(CITY_NAMES, counts, strict=True) if cubes},
        "stations": _spelled(members(state.stations)),
        "cured": [COLOR_NAMES[color] for color in members(state.cured)],
        "outbreaks": state.outbreaks,
        "epidemics": state.epidemics,
        "player_deck": _spelled(state.player_deck),
        "player_discard": _spelled(members(state.player_discard)),
        "infection_deck": _spelled(state.infection_deck),
        "infection_discard": _spelled(state.infection_discard),
    }


def write_result(game: Replay) -> dict[str, Any]:
    """The line that `replay --json` prints."""
    state = game.final
    return write_position(state) | {
        "next": None if state.ending else state.phase,
        "actions_left": state.actions_left,
        "quiet_night": state.quiet_night,
        "result": state.ending and ("won" if state.ending == "won" else "lost"),
        "cause": None if state.ending == "won" else state.ending,
        "refused": len(game.steps) + 1 if game.refusal else None,
    }


def write_record(start: State, moves: Iterable[Move]) -> bytes:
    """A record with one move to a line."""
    lines = ",\n  ".join(json.dumps(dict(_write_move(move)), ensure_ascii=False) for move in moves)
    position = json.dumps(write_position(start), ensure_ascii=False)
    return f'{{"format": {FORMAT},\n "start": {position},\n "moves": [\n  {lines}]}}\n'.encode()
