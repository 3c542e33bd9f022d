"""Table talk that the host keeps track of: told cards, offers, goals and suggestions."""

from bot.host import requests
from bot.host.change import Change, Note
from bot.host.moves import mover
from bot.host.play import check_turn, propose
from bot.host.table import Suggestion, Table
from engine.advisor.plan import rehearse
from engine.effects import check_card
from engine.manners import shown
from engine.moves import Action, Cure, EventMove, Move
from engine.pieces import CARD_NAMES, Card, Seat
from engine.refusal import Refusal
from engine.world import CITIES_OF, CITY_COUNT, COLOR_OF, Bits, bits, members

GOAL_LIMIT = 150


def _show(table: Table, cards: Bits) -> None:
    table.current = shown(table.state, cards)


def computers_tell(table: Table) -> None:
    """Computers play with their cards on the table."""
    seats = [seat for seat, player in enumerate(table.players) if player.computer]
    table.had_computer |= bool(seats)
    _show(table, sum(table.state.hands[seat] for seat in seats))


def _holder(change: Change, card: Card) -> Seat:
    check_card(card)
    for seat in change.own_seats():
        if change.table.state.hands[seat] >> card & 1:
            return seat
    raise Refusal(f"You do not hold {CARD_NAMES[card]}.")


def tell(change: Change, request: requests.Tell) -> None:
    holders = {_holder(change, card) for card in request.cards}
    table, cards = change.table, bits(request.cards)
    if table.state.open_hands or not cards & ~table.state.told:
        raise Refusal("The table already knows those cards.")
    _show(table, cards)
    for seat in sorted(holders):
        change.note(
            Note("told", seat, cards=tuple(members(cards & table.state.hands[seat]))), change.asker.user
        )


def offer(change: Change, request: requests.Offer) -> None:
    table, card = change.table, request.card
    seat = _holder(change, card)
    offers = table.players[seat].offers
    if request.taker is None:
        if offers.pop(card, None) is None:
            raise Refusal(f"You have not offered {CARD_NAMES[card]}.")
    elif card >= CITY_COUNT:
        raise Refusal("Only City cards change hands.")
    elif request.taker == seat or request.taker not in table.state.seats:
        raise Refusal("Offer the card to a teammate.")
    elif offers.get(card) == request.taker:
        raise Refusal("That offer already stands.")
    else:
        offers[card] = request.taker
        _show(table, 1 << card)
    change.note(Note("offer", seat, request.taker, (card,)), change.asker.user)


def state_goal(change: Change, request: requests.StateGoal) -> None:
    table = change.table
    change.check_same_step()
    check_turn(table, change.own_seats())
    text = " ".join(request.text.split())
    if not 0 < len(text) <= GOAL_LIMIT:
        raise Refusal(f"State your goal in 1 to {GOAL_LIMIT} characters.")
    table.this_turn.goal = text
    change.note(Note("goal", table.state.active, text=text), change.asker.user)


def invite_advice(change: Change, _: requests.InviteAdvice) -> None:
    table = change.table
    change.check_same_step()
    check_turn(table, change.own_seats())
    if table.this_turn.advice_invited or table.options.advice == "free":
        raise Refusal("Advice is already invited.")
    table.this_turn.advice_invited = True
    change.repost = bool(table.this_turn.suggestions)


def suggest(change: Change, request: requests.Suggest) -> None:
    table, state = change.table, change.table.state
    seats = change.own_seats()
    change.check_same_step()
    if state.phase != "actions" or table.this_turn.ended:
        raise Refusal("This turn's actions are over.")
    if table.players[state.active].computer:
        raise Refusal("The computer makes its own plans.")
    steps = request.moves
    if not steps or not all(
        isinstance(m, Action | EventMove) and mover(state, m) == state.active for m in steps
    ):
        raise Refusal("A suggestion holds only moves that the active player can make.")
    if failure := rehearse(table.view(seats[0]), steps).failure:
        raise Refusal(failure)
    if any(old.seat == seats[0] and old.moves == list(steps) for old in table.this_turn.suggestions):
        raise Refusal("You have already suggested that.")
    table.serial += 1
    table.this_turn.suggestions = [old for old in table.this_turn.suggestions if old.seat != seats[0]]
    table.this_turn.suggestions.append(Suggestion(table.serial, seats[0], list(steps)))
    change.repost = bool(table.shown_suggestions)


def adopt(change: Change, request: requests.Adopt) -> None:
    table = change.table
    suggestion = next((s for s in table.shown_suggestions if s.number == request.number), None)
    if suggestion is None:
        raise Refusal("That suggestion is no longer on the table.")
    check_turn(table, change.own_seats())
    table.this_turn.suggestions.remove(suggestion)
    # Whoever suggested the plan has agreed to their own part in it.
    author = table.players[suggestion.seat].acting
    agreed = table.played_by(author) if author else []
    propose(change, _with_real_cures(table, suggestion.moves), agreed)


def _with_real_cures(table: Table, steps: list[Move]) -> list[Move]:
    """The author of a suggestion could only guess at the private cards that a cure spends."""
    real: list[Move] = []
    for move in steps:
        if isinstance(move, Cure):
            seen = rehearse(table.view(table.state.active), real).after
            held = members(seen.hands[seen.active] & CITIES_OF[COLOR_OF[move.cards[0]]])
            named = [card for card in held if card in move.cards]
            cards = [*named, *(card for card in held if card not in named)][: len(move.cards)]
            move = Cure(tuple(cards)) if len(cards) == len(move.cards) else move
        real.append(move)
    return real
