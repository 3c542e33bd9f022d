"""What the computers need of the person whose turn it is: the deeds without which that turn is much worse.

They search the person's turn as they would their own, with only the cards that the table can see.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from engine import moves
from engine.advisor.need_routes import way
from engine.advisor.player.evaluator import Evaluator
from engine.advisor.player.intentions import own_way
from engine.advisor.player.lookahead import plan_turn
from engine.advisor.player.ranking import ranked
from engine.advisor.player.search import Plan, TurnSearch, weighed, within_limit
from engine.advisor.player.skill import EXPERT, Skill
from engine.advisor.player.table_talk import allowed
from engine.advisor.talk import SILENCE, Errand, Need, Talk
from engine.effects import changed
from engine.infection import CITY_LIMIT
from engine.pieces import QUARANTINE_SPECIALIST, RESEARCHER, Card, Seat, cards_to_cure
from engine.rules import apply_all
from engine.state import State
from engine.turn import pass_turn
from engine.view import View, as_known
from engine.world import ALL_CITIES, CITIES_OF, COLORS, bits, members

DEPENDS = 0.1
"""The log odds of winning that must hang on a deed, for the computers to speak of it."""
ROUTINE = 3
"""How many times as much must hang on treating or guarding a city, which people see for themselves."""
MOST_ERRANDS = 2
CONSIDERED = 200
RIVALS = 4
"""How many of the best plans without a deed are weighed."""


def need(seen: View, computers: frozenset[Seat], skill: Skill = EXPERT, talk: Talk = SILENCE) -> Need | None:
    """From an onlooker's View. `talk` has the intentions of all the computers."""
    seen, person = replace(seen, seat=seen.active), seen.active
    # When to play an Event is the person's own business.
    hands = changed(seen.hands, person, seen.hands[person] & ALL_CITIES)
    start = replace(as_known(seen), hands=hands, stored=None)
    others = frozenset(seen.seats) - computers - {person}
    evaluator = Evaluator(seen, skill, talk, computers, others)
    if seen.cured.bit_count() >= len(COLORS) - 2 and (winning := _to_win(evaluator, start, others)):
        return winning
    best, *plans = islice(ranked(TurnSearch(evaluator, start), skill.width), CONSIDERED)
    stakes = {}
    for errand in dict.fromkeys([*_deeds(start, best), *_places(evaluator, start, best.state, computers)]):
        lacking = (plan for plan in plans if _lacks(start, plan, errand))
        rivals = weighed(evaluator, [Plan(start, (), 0), *islice(lacking, RIVALS)])
        stake = (best.worth - rivals[0].worth) / (ROUTINE if errand.deed in ("treat", "guard") else 1)
        if stake >= DEPENDS or _was_promised(talk, errand):
            stakes[errand] = stake
    chosen = sorted(stakes, key=lambda errand: -stakes[errand])[:MOST_ERRANDS]
    ordered, fares = tuple(errand for errand in stakes if errand in chosen), _fares(start, best)
    errands = way(seen, Need(ordered, fares)).errands
    return Need(errands, fares) if errands else None


def _fares(start: State, plan: Plan) -> tuple[Card, ...]:
    cured_with = bits(card for move in plan.moves if isinstance(move, moves.Cure) for card in move.cards)
    return tuple(members(start.hands[start.active] & plan.state.player_discard & ~cured_with))


def _to_win(evaluator: Evaluator, start: State, others: frozenset[Seat]) -> Need | None:
    """All that it takes to win on this turn, or on that of a computer who is next, and nothing more."""
    view = evaluator.view
    near = Evaluator(view, replace(evaluator.skill, turns=1), evaluator.talk, evaluator.helpers, others)
    first, *later = next(plan_turn(near, start))
    if not (later[0] if later else first).state.ending or (later and later[0].state.active in others):
        return None
    fares = _fares(start, first)

    def wins(errands: Sequence[Errand]) -> bool:
        state = apply_all(start, way(view, Need(tuple(errands), fares)).moves)
        if state.ending or not later:
            return bool(state.ending)
        following = pass_turn(within_limit(near, state), [])[0]
        search = TurnSearch(near.later(1, refused=others), following, frozenset({following.active}))
        return bool(search.best(1).state.ending)

    errands = [*dict.fromkeys(_deeds(start, first)), *_awaited(first.state, later)]
    if not wins(errands):
        return None
    for errand in [each for each in errands if each.deed != "meet"]:
        if wins(rest := [each for each in errands if each != errand]):
            errands = rest
    return Need(tuple(errands), fares) if errands else None


def _awaited(end: State, later: Sequence[Plan]) -> Iterator[Errand]:
    """The meeting that the next turn counts on, unless that turn moves the person's pawn itself."""
    person = end.active
    for plan in later:
        shares = (move for move in plan.moves if isinstance(move, moves.Give | moves.Take))
        cards = tuple(move.card for move in shares if move.other == person)
        if cards and plan.state.pawns[person] == end.pawns[person]:
            yield Errand("meet", end.pawns[person], plan.state.active, cards[:1])


def _was_promised(talk: Talk, errand: Errand) -> bool:
    """A computer that has said it is bringing a card must also say what that takes."""
    promised = (each.subject for each in talk.intentions if each.aim == "hand over")
    return errand.deed != "cure" and any(card in errand.cards for card in promised)


def _deeds(start: State, plan: Plan) -> Iterator[Errand]:
    person, city = start.active, start.pawns[start.active]
    for move in plan.moves:
        match move:
            case moves.Give() | moves.Take():
                alike = (
                    m for m in plan.moves if isinstance(m, moves.Give | moves.Take) and type(m) is type(move)
                )
                cards = tuple(m.card for m in alike if m.other == move.other)
                yield Errand("give" if isinstance(move, moves.Give) else "take", city, move.other, cards)
            case moves.Cure():
                yield Errand("cure", city, cards=move.cards)
            case moves.Build(moved=None):
                yield Errand("build", city)
            case moves.Treat() if start.count(city, move.color) == CITY_LIMIT:
                yield Errand("treat", city)
            case _ if isinstance(move, moves.Travel):
                pawn = getattr(move, "pawn", person)
                if pawn == person:
                    city = move.to
                elif move.to == plan.state.pawns[pawn]:
                    yield Errand("fetch", move.to, pawn, _brought_for(plan.state, pawn))


def _brought_for(end: State, pawn: Seat) -> tuple[Card, ...]:
    """The cure that this seat can discover where it now stands, or else the card that it can share there."""
    city = end.pawns[pawn]
    for color in COLORS:
        held = members(end.hands[pawn] & CITIES_OF[color])
        if len(held) >= cards_to_cure(end.roles[pawn]) and end.has_station(city) and not end.is_cured(color):
            return tuple(held)
    present = [end.hands[seat] for seat in end.seats if end.pawns[seat] == city]
    return (city,) if sum(present) >> city & 1 else ()


def _places(evaluator: Evaluator, start: State, end: State, computers: frozenset[Seat]) -> Iterator[Errand]:
    """What it is good for that the turn ends where it does, if that can be said in a few words."""
    if end.ending:
        return
    person, view = start.active, evaluator.view
    city = end.pawns[person]
    trades = {
        trade: evaluator.worth(_traded(end, *trade)) for trade in _trades(end, computers, evaluator.talk)
    }
    if trades and max(trades.values()) > evaluator.worth(end) + DEPENDS:
        other, card = max(trades, key=trades.__getitem__)
        yield Errand("meet", city, other, (card,))
        return
    for intention in (each for each in evaluator.talk.intentions if each.aim == "hand over"):
        card = intention.subject
        party = {intention.seat, *(seat for seat in end.seats if end.hands[seat] >> card & 1)}
        was, now = own_way(intention, view, view), own_way(intention, view, end)
        if person in party and (others := party & computers) and was and now is not None and now < was:
            yield Errand("head" if now else "meet", city, min(others), (card,))
            return
    if start.roles[person] is QUARANTINE_SPECIALIST:
        yield Errand("guard", city)


def _trades(end: State, computers: frozenset[Seat], talk: Talk) -> Iterator[tuple[Seat, Card]]:
    """The cards that could change hands if a computer came to the person."""
    person = end.active
    for other in sorted(computers):
        for holder, share in ((person, moves.Give), (other, moves.Take)):
            cards = ALL_CITIES if end.roles[holder] is RESEARCHER else 1 << end.pawns[person]
            near = end.roles[holder] is not RESEARCHER or end.pawns[other] == end.pawns[person]
            for card in members(end.hands[holder] & cards):
                if (near or card == end.pawns[person]) and allowed(talk, [share(card, other)], person):
                    yield other, card


def _traded(state: State, other: Seat, card: Card) -> State:
    party = (state.active, other)
    return replace(
        state, hands=tuple(hand ^ (seat in party) << card for seat, hand in enumerate(state.hands))
    )


def _lacks(start: State, plan: Plan, errand: Errand) -> bool:
    end, city = plan.state, errand.city
    match errand.deed:
        case "take" | "give":
            return not any(
                isinstance(m, moves.Give | moves.Take) and m.card in errand.cards for m in plan.moves
            )
        case "cure":
            return end.cured == start.cured
        case "build":
            return end.stations == start.stations
        case "treat":
            return all(end.count(city, color) == start.count(city, color) for color in COLORS)
        case "fetch" if errand.other is not None:
            return end.pawns[errand.other] != city
    return end.pawns[start.active] != city
