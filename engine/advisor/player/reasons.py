"""Why a plan was chosen: the parts of it without which the evaluator would like it least."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeAlias

from msgspec.structs import replace

from engine import moves
from engine.advisor.player.evaluator import WON, Evaluator
from engine.advisor.player.outbreaks import draw_cost
from engine.advisor.player.search import Plan
from engine.advisor.player.table_talk import MEETING, claim_worth, goes_against
from engine.advisor.player.travel import routes_with
from engine.advisor.player.windows import helps_next
from engine.advisor.talk import Intention
from engine.advisor.why import Aim, Reason
from engine.infection import CITY_LIMIT
from engine.moves import Move
from engine.pieces import RESEARCHER, Card
from engine.rules import apply
from engine.state import Position, State
from engine.view import View
from engine.world import CITIES, CITIES_OF, CITY_COUNT, COLOR_OF, COLORS, Bits, City, Color, members

if TYPE_CHECKING:
    from engine.advisor.player.core.rater import Race

FROM_INFECTION_ODDS = ("prevent outbreak", "treat", "guard", "approach", "spare")
DEEDS = ("cure", "collect", "prevent outbreak", "treat", "eradicate", "connect", "retrieve")
MINOR = 0.15
"""A part with less than this share of the leading part's gain decided nothing."""


Gains: TypeAlias = Iterator[tuple[float, Reason]]


def explain(evaluator: Evaluator, before: State, plans: Sequence[Plan]) -> tuple[Reason, ...]:
    """One or two reasons for the first of `plans`, the others being the turns foreseen after it."""
    after = plans[0].state
    if after.ending:
        return (Reason("win", turns=0),)
    gains = list(_single_purpose(evaluator, before, plans[0]))
    if not gains:
        worth = evaluator.worth(after)
        gains += [(worth - evaluator.worth(undone), reason) for undone, reason in _deeds(before, plans[0])]
        gains += _places(evaluator, before, plans)
        gains += _claimed(evaluator, after)
    gains = [(gain, reason) for gain, reason in gains if not _was_refused(evaluator, reason)]
    view = evaluator.view
    if not view.open_hands and any(layer.bit_count() == 1 for layer in view.layers):
        # The odds may rest on a Forecast that only this seat saw, and reasons are posted for all.
        gains = [(gain, reason) for gain, reason in gains if reason.aim not in FROM_INFECTION_ODDS]
    gains.sort(key=lambda entry: -entry[0])
    reasons = _one_for_each_city(reason for gain, reason in gains if gain > max(MINOR * gains[0][0], 0))
    reasons = reasons or [reason for _, reason in gains if reason.aim in DEEDS][:1]
    reasons = reasons or [plain_reason(view, plans[0].moves, after)]
    if plans[-1].state.ending:
        reasons[1:] = [Reason("win", turns=len(plans) - 1)]
    return tuple(reasons[:2])


def plain_reason(view: View, sequence: Sequence[Move], after: Position) -> Reason:
    """For a choice that no single gain decided."""
    moved = [seat for seat in view.seats if after.pawns[seat] != view.pawns[seat]]
    if moved:
        seat = view.seat if view.seat in moved else moved[0]
        return Reason("stand", card=after.pawns[seat], role=view.roles[seat])
    # It may have treated and come back. The map's order picks the city, since gains could betray a Forecast.
    for place, (was, now) in enumerate(zip(view.cubes, after.cubes, strict=True)):
        if now < was:
            return Reason("treat", card=place % CITY_COUNT)
    if view.phase == "discard" and sequence:
        return Reason("shed")
    if view.phase != "actions" or view.active != view.seat:
        return Reason("save")
    return Reason("stay", card=view.pawns[view.active]) if view.actions_left else Reason("draw")


def intended(view: View, reasons: Iterable[Reason], after: State) -> Iterator[Intention]:
    """What these reasons leave for a later turn to finish."""
    for reason in reasons:
        seat = view.roles.index(reason.role) if reason.role else view.seat
        subject = reason.color if reason.card is None else reason.card
        if seat is not None and reason.aim == "win" and reason.turns:
            yield Intention("win", view.turns_left - reason.turns, seat)
        if seat is None or subject is None:
            continue
        if reason.aim == "hand over" or reason.aim == "reach station":
            yield Intention(reason.aim, subject, seat)
        elif reason.aim == "approach":
            away = routes_with(after.stations).free(subject)
            yield Intention(reason.aim, subject, min(after.seats, key=lambda each: away[after.pawns[each]]))


def _claimed(evaluator: Evaluator, after: State) -> Gains:
    """The claims that the plan serves. Waiting at a meeting serves it too."""
    view = evaluator.view
    for claim in evaluator.talk.claims:
        gain = claim_worth(claim, view, after) - claim_worth(claim, view, view)
        if claim.kind == "collect" and not after.is_cured(claim.subject):
            yield gain, Reason("collect", claim.subject, role=view.roles[claim.seat])
        elif claim.kind == "meet" and claim.other is not None and view.seat in (claim.seat, claim.other):
            if goes_against(claim, view, after):
                continue
            waiting = view.phase == "actions" and after.pawns[view.active] == claim.subject
            partner = view.roles[claim.other if view.seat == claim.seat else claim.seat]
            yield max(gain, MEETING * waiting), Reason("meet", card=claim.subject, role=partner)


def _was_refused(evaluator: Evaluator, reason: Reason) -> bool:
    return reason.aim == "hand over" and any(no.card == reason.card for no in evaluator.talk.noes)


def _one_for_each_city(reasons: Iterable[Reason]) -> list[Reason]:
    """Handing over a city's card is another matter than the city itself."""
    first: dict[object, Reason] = {}
    for reason in reasons:
        first.setdefault(reason if reason.card is None or reason.role else reason.card, reason)
    return list(first.values())


def _single_purpose(evaluator: Evaluator, before: State, plan: Plan) -> Gains:
    """For the choices that are weighed by one effect alone."""
    match plan.moves:
        case [moves.OneQuietNight()]:
            worst = max(CITIES, key=lambda city: evaluator.rater.chance_now(city) * draw_cost(before, city))
            yield WON, Reason("spare", card=worst)
        case [moves.ResilientPopulation(city=city)]:
            yield WON, Reason("remove", card=city)
        case [moves.Forecast() | moves.Arrange()]:
            yield WON, Reason("arrange")
        case [moves.Airlift() | moves.GovernmentGrant()] if helps_next(evaluator.view):
            yield WON, Reason("help", role=before.roles[(before.active + 1) % len(before.roles)])
        case [moves.Discard(seat=seat, card=card)]:
            for color in COLORS:
                held = before.hands[seat] & CITIES_OF[color]
                if held.bit_count() > 1 and not held >> card & 1 and not before.is_cured(color):
                    others = [apply(before, moves.Discard(seat, other))[0] for other in members(held)]
                    yield (
                        evaluator.worth(plan.state) - max(map(evaluator.worth, others)),
                        Reason("keep", color),
                    )


def _deeds(before: State, plan: Plan) -> Iterator[tuple[State, Reason]]:
    """Each thing that the plan gets done, with the position as it would be without it."""
    after = plan.state
    for color in COLORS:
        cards = CITIES_OF[color]
        treated = [city for city in CITIES if after.count(city, color) < before.count(city, color)]
        if after.is_cured(color) and not before.is_cured(color):
            undone = _untreated(before, after, color, treated)
            yield (
                replace(_undealt(before, undone, cards), cured=after.cured ^ 1 << color),
                Reason("cure", color),
            )
        elif treated and after.is_eradicated(color):
            yield _untreated(before, after, color, treated), Reason("eradicate", color)
        else:
            for city in treated:
                aim: Aim = "prevent outbreak" if before.count(city, color) == CITY_LIMIT else "treat"
                yield _untreated(before, after, color, [city]), Reason(aim, card=city)
        gainers = [seat for seat in after.seats if after.hands[seat] & ~before.hands[seat] & cards]
        if gainers and not after.is_cured(color):
            seat = max(gainers, key=lambda seat: (after.hands[seat] & cards).bit_count())
            yield _undealt(before, after, cards), Reason("collect", color, role=after.roles[seat])
    for city in members(after.stations & ~before.stations):
        yield replace(after, stations=after.stations ^ 1 << city), Reason("connect", card=city)
    if after.stored is not None and moves.Retrieve(after.stored) in plan.moves:
        undone = replace(after, stored=None, player_discard=after.player_discard | 1 << after.stored)
        yield undone, Reason("retrieve", card=after.stored)


def _untreated(before: State, after: State, color: Color, cities: list[City]) -> State:
    cubes = bytearray(after.cubes)
    for city in cities:
        cubes[color * CITY_COUNT + city] = before.count(city, color)
    return replace(after, cubes=bytes(cubes))


def _undealt(before: State, after: State, cards: Bits) -> State:
    pairs = zip(before.hands, after.hands, strict=True)
    return replace(after, hands=tuple(old & cards | new & ~cards for old, new in pairs))


def _places(evaluator: Evaluator, before: State, plans: Sequence[Plan]) -> Gains:
    """What the pawns' new places are good for: each group of terms, against itself with the old places."""
    after, rater = plans[0].state, evaluator.rater
    unmoved, routes = replace(after, pawns=before.pawns), routes_with(after.stations)
    for race in rater.races(after):
        if reason := _errand(race, unmoved, plans):
            yield rater.gain(after, unmoved, race.color), reason
    if newly := members(after.quarantined & ~before.quarantined):
        worst = max(newly, key=lambda city: draw_cost(unmoved, city) * (rater.chance_now(city) + 0.1))
        if after.count(worst, COLOR_OF[worst]):
            yield rater.gain(after, unmoved, "cubes"), Reason("guard", card=worst)
    for city in rater.threats(after):
        was, now = (min(routes.free(city)[pawn] for pawn in state.pawns) for state in (before, after))
        if now < min(was, 3):
            yield rater.gain(after, unmoved, "responses"), Reason("approach", card=city)
            break


def _errand(race: "Race", unmoved: State, plans: Sequence[Plan]) -> Reason | None:
    """The step toward this color's cure that the pawns have come nearer to."""
    after, lead = plans[0].state, race.lead
    role, routes = after.roles[lead], routes_with(after.stations)

    def apart(state: State, card: Card) -> int:
        giver = next(seat for seat in state.seats if state.hands[seat] >> card & 1)
        place = state.pawns[giver] if state.roles[giver] is RESEARCHER else card
        return routes.free(place)[state.pawns[giver]] + routes.free(place)[state.pawns[lead]]

    for card in sorted(members(race.offers), key=lambda card: apart(after, card)):
        if apart(after, card) < apart(unmoved, card):
            done = (n for n, plan in enumerate(plans) if plan.state.hands[lead] >> card & 1)
            return Reason("hand over", card=card, role=role, turns=next(done, None))
    if race.missing <= 1 and routes.to_station[after.pawns[lead]] < routes.to_station[unmoved.pawns[lead]]:
        return Reason("reach station", race.color, role=role)
    return None
