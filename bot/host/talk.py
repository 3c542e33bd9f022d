"""Table talk that the host keeps track of: told cards, offers, goals and suggestions."""

from bot.host import computer_plans, consent, requests
from bot.host.change import Change
from bot.host.computer_talk import think_again
from bot.host.drafts import check_same_draft
from bot.host.log import Note
from bot.host.moves import mover
from bot.host.play import check_turn, propose
from bot.host.suggestions import meaning, spent_on_cures, ways_to_adopt
from bot.host.table import Table
from bot.host.turn import Suggestion
from engine.advisor.plan import rehearse
from engine.effects import check_card
from engine.language import _, card_name, ngettext, role_name
from engine.moves import Action, Discard, EventMove
from engine.pieces import Card, Seat
from engine.refusal import Refusal
from engine.state_edits import shown
from engine.world import CITY_COUNT, Bits, bits, members

GOAL_LIMIT = 150


def _show(table: Table, cards: Bits) -> None:
    table.current = shown(table.state, cards)


def computers_tell(table: Table) -> None:
    """Computers play with their cards on the table, and so does whoever has chosen to."""
    table.had_computer |= any(player.computer for player in table.players)
    seats = [seat for seat, player in enumerate(table.players) if player.computer or player.shows_cards]
    _show(table, sum(table.state.hands[seat] for seat in seats))


def for_this_game(change: Change, request: requests.ForThisGame) -> None:
    table = change.table
    for seat in change.own_seats():
        player = table.players[seat]
        if request.agrees is not None:
            player.agrees = request.agrees
        if request.agrees is False:
            consent.take_back_yes(table, seat)
        if request.prompts is not None:
            player.prompts, player.standing_pass = request.prompts, None
        if request.shows_cards not in (None, player.shows_cards) and table.begun:
            player.shows_cards = not player.shows_cards
            think_again(table)
            change.note(Note("shows-cards" if player.shows_cards else "hides-cards", seat), change.asker.user)
    change.redraw = True


def _holder(change: Change, card: Card) -> Seat:
    check_card(card)
    for seat in change.own_seats():
        if change.table.state.hands[seat] >> card & 1:
            return seat
    raise Refusal(_("You do not hold {card}.", card=card_name(card)))


def tell(change: Change, request: requests.Tell) -> None:
    holders = {_holder(change, card) for card in request.cards}
    table, cards = change.table, bits(request.cards)
    if table.state.open_hands or not cards & ~table.state.told:
        raise Refusal(_("The table already knows those cards."))
    _show(table, cards)
    think_again(table)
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
            raise Refusal(_("You have not offered {card}.", card=card_name(card)))
    elif card >= CITY_COUNT:
        raise Refusal(_("Only City cards change hands."))
    elif request.taker == seat or request.taker not in table.state.seats:
        raise Refusal(_("Offer the card to a teammate."))
    elif offers.get(card) == request.taker:
        raise Refusal(_("That offer already stands."))
    else:
        offers[card] = request.taker
        _show(table, 1 << card)
    think_again(table)
    change.note(Note("offer", seat, request.taker, (card,)), change.asker.user)


def state_goal(change: Change, request: requests.StateGoal) -> None:
    table = change.table
    change.check_same_step()
    check_turn(table, change.own_seats())
    text = " ".join(request.text.split())
    if not 0 < len(text) <= GOAL_LIMIT:
        raise Refusal(
            ngettext(
                "State your goal in 1 to {n} character.",
                "State your goal in 1 to {n} characters.",
                GOAL_LIMIT,
            )
        )
    table.this_turn.goal = text
    change.note(Note("goal", table.state.active, text=text), change.asker.user)


def invite_advice(change: Change, _request: requests.InviteAdvice) -> None:
    table = change.table
    change.check_same_step()
    check_turn(table, change.own_seats())
    if table.this_turn.advice_invited or table.options.advice == "free":
        raise Refusal(_("Advice is already invited."))
    table.this_turn.advice_invited = True
    change.repost = bool(table.this_turn.suggestions)


def suggest(change: Change, request: requests.Suggest) -> None:
    table, state = change.table, change.table.state
    seats = change.own_seats()
    check_same_draft(table, change.asker, request.moves)
    if state.phase != "actions" or table.this_turn.ended:
        raise Refusal(_("This turn's actions are over."))
    steps = request.moves
    if not steps or not all(
        isinstance(m, Action | Discard | EventMove) and mover(state, m) == state.active for m in steps
    ):
        raise Refusal(_("A suggestion holds only moves that the active player can make."))
    if failure := rehearse(table.view(seats[0]), steps).failure:
        raise Refusal(failure)
    change.talked = table.advice_welcome
    if table.players[state.active].computer:
        computer_plans.hear(change, seats[0], steps)
        return
    if any(
        old.seat == seats[0] and old.moves == list(steps) and not old.outdated
        for old in table.this_turn.suggestions
    ):
        raise Refusal(_("You have already suggested that."))
    _show(table, consent.cards_shown(table, seats, steps))
    table.serial += 1
    table.this_turn.suggestions = [old for old in table.this_turn.suggestions if old.seat != seats[0]]
    table.this_turn.suggestions.append(
        Suggestion(
            table.serial, seats[0], list(steps), list(request.spared), meaning(table.view(), steps) or []
        )
    )
    change.repost = bool(table.shown_suggestions)


def suggested(table: Table, number: int) -> Suggestion:
    for suggestion in table.shown_suggestions:
        if suggestion.number == number:
            return suggestion
    raise Refusal(
        _("That suggestion is no longer on the table: it was replaced, or the position has changed.")
    )


def adopt(change: Change, request: requests.Adopt) -> None:
    table = change.table
    suggestion = suggested(table, request.number)
    check_turn(table, change.own_seats())
    ways = ways_to_adopt(table, suggestion)
    if len(ways) > 1:
        ways = [way for way in ways if spent_on_cures(way) == request.cards]
        if not ways:
            label = _("Adopt {role:the}'s plan", role=role_name(table.position.roles[suggestion.seat]))
            raise Refusal(_("Choose the cards that the cure spends: press **{label}** again.", label=label))
    if not ways and suggestion.spared:
        raise Refusal(_("Your hand has no cure that spares the cards which that plan keeps."))
    table.this_turn.suggestions.remove(suggestion)
    agreed = consent.given_with(table, suggestion)
    steps = ways[0] if ways else suggestion.moves  # The rules say what is wrong with it.
    propose(change, steps, agreed, then_end=request.then_end, confirmed=request.confirmed)
