"""Seats that are on offer or without their player, and the question before a game is ended."""

from collections.abc import Iterable

from bot.chat.controls import verbs
from bot.chat.page import DANGER, SUCCESS, Button, mention
from bot.host import requests
from bot.host.duties import Wait
from bot.host.seat_offers import NotYetSeated
from bot.host.status import CouldVote, EndsTheGame
from bot.host.table import Table
from engine.pieces import Seat
from engine.refusal import Refusal
from render.words import listed

_ANSWERS = (
    Button("Take the seat", verbs.AnswerSeatOffer(yes=True), SUCCESS),
    Button("No, thanks", verbs.AnswerSeatOffer(yes=False)),
)


def _roles(table: Table, seats: Iterable[Seat]) -> str:
    return listed(f"the {table.position.roles[seat]}" for seat in seats)


def offer_text(table: Table, wait: Wait) -> str:
    user = table.person(wait)
    assert user
    return f"🪑 {mention(user)}, will you play {_roles(table, table.offered_to(user))}? A move counts as yes."


def offer_buttons(table: Table) -> list[Button]:
    if not any(player.seat_offer for player in table.players):
        return []
    return [*_ANSWERS, Button("Take the offer back", verbs.TakeBackSeatOffer())]


def unattended(table: Table) -> list[str]:
    """The seats whose people are known not to come, unless somebody has been asked to take them."""
    lines = []
    for user in table.people:
        seats = [seat for seat in table.played_by(user) if not table.players[seat].seat_offer]
        if seats and (user in table.departed or not table.is_playing(user)):
            why = "has left the server" if user in table.departed else "is away"
            lines.append(
                f"🪑 {mention(user)} {why}. `/pandemic replace` fills in for {_roles(table, seats)}."
            )
    return lines


def ways_on(refusal: Refusal, request: object) -> list[Button]:
    """The buttons for a refusal that is really a question."""
    if isinstance(refusal, NotYetSeated):
        return [*_ANSWERS]
    if not isinstance(refusal, EndsTheGame):
        return []
    if isinstance(request, requests.Leave):
        return [Button("Leave and end the game", verbs.Quit(True, request.seat), DANGER)]
    vote = [Button("Only vote", verbs.Abandon(only_vote=True))] if isinstance(refusal, CouldVote) else []
    return [Button("Abandon the game", verbs.Abandon(confirmed=True), DANGER), *vote]
