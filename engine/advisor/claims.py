"""When a claim lapses. It takes only an onlooker's View, since everyone sees that happen."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from engine import facts
from engine.advisor.talk import Claim
from engine.language import _, city_name, color_name, role_name
from engine.pieces import Seat, cards_to_cure
from engine.view import View
from engine.world import CITIES_OF, COLORS, City


def lapsed(claim: Claim, seen: View, news: Sequence[facts.Fact] = ()) -> str | None:
    """Why it is met or impossible, now that `news` has happened. None while it stands."""
    subject = claim.subject
    match claim.kind:
        case "collect":
            if seen.is_cured(subject):
                return _("The {color} disease is cured.", color=color_name(subject))
            if (CITIES_OF[subject] & ~seen.player_discard).bit_count() < cards_to_cure(
                seen.roles[claim.seat]
            ):
                return _("Too few {color} cards are left for that cure.", color=color_name(subject))
        case "meet":
            party = {seat for seat in (claim.seat, claim.other) if seat is not None}
            absent = [seat for seat in sorted(party) if seen.pawns[seat] != subject]
            if not absent or subject in _trading_places(seen, party, news):
                return _("You have met already, in {city}.", city=city_name(subject))
            if late := [seat for seat in absent if not _has_a_turn_left(seen, seat)]:
                return _("The {role} has no turn left to get there.", role=role_name(seen.roles[late[0]]))
        case "keep":
            if claim.other is None or not seen.hands[claim.other] >> subject & 1:
                return _("Name a card that the table can see in a teammate's hand.")
        case "leave":
            treated = (f for f in news if isinstance(f, facts.Treated) and f.seat == claim.seat)
            if any(fact.city == subject for fact in treated):
                return _("You have treated {city}.", city=city_name(subject))
            if not any(seen.count(subject, color) for color in COLORS):
                return _("{city} has no cubes.", city=city_name(subject))
        case _:
            assert_never(claim.kind)
    return None


def _trading_places(seen: View, party: set[Seat], news: Sequence[facts.Fact]) -> Iterator[City]:
    """Where a card has just passed between the two."""
    pawns = list(seen.pawns)
    for fact in reversed(news):
        if isinstance(fact, facts.Moved):
            pawns[fact.pawn] = fact.origin
        elif isinstance(fact, facts.Shared) and {fact.giver, fact.taker} == party:
            yield pawns[fact.giver]


def _has_a_turn_left(seen: View, seat: Seat) -> bool:
    coming = seen.turns_left + (
        seen.step != "actions"
    )  # After the draw, the count starts with the next turn.
    return (seat - seen.active) % len(seen.roles) < coming
