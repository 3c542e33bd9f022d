"""Event windows: who is asked, who passes without being asked, and when the game goes on."""

from bot.host import requests
from bot.host.change import Change, Note
from bot.host.clocks import time_after
from bot.host.moves import lapse_consent, make
from bot.host.table import AutomaticPass, Table, Until, Wait
from engine import moves
from engine.advisor.danger import could_avert, could_lose, matters
from engine.legal import legal_events
from engine.pieces import CARD_NAMES, ONE_QUIET_NIGHT, RESILIENT_POPULATION, Seat
from engine.refusal import Refusal
from engine.world import members

MOST_EXTENSIONS = 3
ORDERABLE = (ONE_QUIET_NIGHT, RESILIENT_POPULATION)


def holders(table: Table) -> list[Seat]:
    """The seats with an Event that is worth a question in this window."""
    state = table.state
    if state.phase == "actions" and len(state.player_deck) < 2:
        return []  # The draw loses, whatever is played.
    playable = {seat: legal_events(state, seat) for seat in state.seats}
    if state.phase == "intensify":  # The other Events lose nothing by waiting for the next window.
        return [seat for seat in playable if moves.ResilientPopulation in map(type, playable[seat])]
    return [seat for seat in playable if playable[seat]]


def undecided(table: Table) -> list[Seat]:
    if table.status != "playing" or not table.window_open:
        return []
    silent = set(holders(table)).difference(table.passed)
    return [seat for seat in table.state.seats if seat in silent or table.is_asking(seat)]


def could_save_the_game(table: Table, seat: Seat) -> bool:
    seen = table.view(seat)
    return any(could_avert(seen, event) for event in members(seen.events(seat)))


def advance(change: Change) -> None:
    """Carry the game on until it needs somebody."""
    table = change.table
    while table.status == "playing" and not table.paused:
        if _obey_an_order(change):
            continue
        if not table.window_open:
            return
        table.passed += [seat for seat in undecided(table) if _passes_unasked(change, seat)]
        if undecided(table):
            return
        make(change, [_next_step(change)])


def _next_step(change: Change) -> moves.Move:
    state = change.table.state
    if state.phase == "intensify":
        pile = state.infection_discard
        return moves.Intensify(tuple(change.surroundings.rng.sample(pile, len(pile))))
    if state.phase == "epidemic":
        return moves.Epidemic()
    return moves.Draw() if state.phase == "actions" else moves.Infect()


def _obey_an_order(change: Change) -> bool:
    table, state = change.table, change.table.state
    for seat, player in enumerate(table.players):
        for card, ordered_at in player.orders.items():
            if state.epidemics == ordered_at or table.struck is None:
                continue
            move: moves.Move = moves.ResilientPopulation(seat, table.struck)
            due = state.phase == "intensify"
            if card == ONE_QUIET_NIGHT:
                move, due = moves.OneQuietNight(seat), state.step == "infect" and not state.infected
            if due and move in legal_events(state, seat):
                change.note(Note("order", seat, cards=(card,)))
                make(change, [move])
                return True
    return False


def _passes_unasked(change: Change, seat: Seat) -> bool:
    table = change.table
    player = table.players[seat]
    if player.computer or table.is_asking(seat):
        return False
    if player.acting is None:
        # A vacant seat is worth a wait only if whoever takes it could save the game.
        return player.saw_the_stakes or not could_save_the_game(table, seat)
    if player.standing_pass or player.missed_window:
        if not player.saw_the_stakes and could_lose(table.view(seat)):
            player.standing_pass = None
        else:
            _log_pass(change, "standing-pass" if player.standing_pass else "still-away", seat)
            if player.standing_pass == "window":
                player.standing_pass = None
            return True
    if (change.preferences(player.acting).prompts or table.options.prompts) == "every":
        return False
    after_epidemic = table.struck is not None and table.state.phase == "infect" and not table.state.infected
    return not matters(table.view(seat), after_epidemic)


def _log_pass(change: Change, remark: AutomaticPass, seat: Seat) -> None:
    table = change.table
    if table.options.open_hands:
        change.note(Note(remark, seat))
    # One nameless line at the window's end also hides how many held an Event, and whose time ran out when.
    elif remark not in table.unlogged:
        table.unlogged.append(remark)


def record_pass(change: Change, until: Until) -> None:
    """The asker passes in this window, if one is open, and for as long as `until` says."""
    table = change.table
    asked = undecided(table)
    for seat in change.seats:
        player = table.players[seat]
        if until != "window":
            player.standing_pass = until
        if seat in asked:
            table.passed.append(seat)
            player.saw_the_stakes = True
            if table.is_asking(seat):
                lapse_consent(change)


def pass_(change: Change, request: requests.Pass) -> None:
    table, seats = change.table, change.own_seats()
    if not set(seats).isdisjoint(undecided(table)):
        change.check_fresh()
        record_pass(change, request.until)
        return
    # A pass in advance answers no position, so a teammate's action does not outdate it.
    change.check_same_step()
    if request.until == "window" and not request.ahead:
        raise Refusal("No Event window is waiting for you. `/pass until:` passes in advance.")
    if all(table.players[seat].standing_pass == request.until for seat in seats):
        raise Refusal("You are already passing for that long.")
    for seat in seats:
        table.players[seat].standing_pass = request.until


def cancel_pass(change: Change, _: requests.CancelPass) -> None:
    table, seats = change.table, change.own_seats()
    if not any(table.players[seat].standing_pass for seat in seats):
        raise Refusal("You have no standing pass to cancel.")
    for seat in seats:
        table.players[seat].standing_pass = None
    table.passed = [seat for seat in table.passed if seat not in seats]


def order(change: Change, request: requests.Order) -> None:
    table, state = change.table, change.table.state
    if request.card not in ORDERABLE:
        raise Refusal("Only One Quiet Night and Resilient Population take a standing order.")
    seats = [s for s in change.own_seats() if request.card in members(state.events_in(s, state.hands[s]))]
    if not seats:
        raise Refusal(f"You do not hold {CARD_NAMES[request.card]}.")
    orders = table.players[seats[0]].orders
    if request.standing:
        orders[request.card] = state.epidemics
    elif orders.pop(request.card, None) is None:
        raise Refusal(f"You have no standing order for {CARD_NAMES[request.card]}.")


def consider(change: Change, _: requests.Consider) -> None:
    change.check_seated()
    change.check_same_step()
    extend(change)


def extend(change: Change) -> None:
    """Give the asker a whole window's time again."""
    seconds = change.table.options.window_seconds
    for wait in change.table.waits:
        if (
            wait.duty == "window"
            and wait.seat in change.seats
            and seconds
            and wait.extensions < MOST_EXTENSIONS
        ):
            wait.extensions += 1
            wait.due = time_after(change, wait.seat, seconds)


def expire(change: Change, wait: Wait) -> None:
    table = change.table
    if table.consent and table.consent.asker == wait.seat:
        table.refused += table.consent.awaited
        lapse_consent(change)
    else:
        table.players[wait.seat].missed_window = True
        _log_pass(change, "missed", wait.seat)
    table.players[wait.seat].saw_the_stakes = True
    table.passed.append(wait.seat)
