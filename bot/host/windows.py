"""Event windows: who is asked, who passes without being asked, and when the game goes on."""

from collections.abc import Sequence

from bot.host import consent, prepared, requests
from bot.host.awaited import undecided
from bot.host.change import Change
from bot.host.clocks import start_clock
from bot.host.duties import Wait
from bot.host.log import Note
from bot.host.moves import close_turn, give_pass, lapse_consent, make
from bot.host.options import Prompts
from bot.host.player import Until
from bot.host.preferences import Preferences
from bot.host.table import Table
from bot.host.turn import AutomaticPass
from engine import moves
from engine.advisor.danger import could_avert, could_lose, could_meet_a_danger, matters
from engine.deal import intensified
from engine.language import _, card_name
from engine.legal import legal_events
from engine.pieces import ONE_QUIET_NIGHT, RESILIENT_POPULATION, Seat
from engine.refusal import IllegalMove, Refusal
from engine.turn import automatic_move
from engine.world import members

MOST_EXTENSIONS = 3
ORDERABLE = (ONE_QUIET_NIGHT, RESILIENT_POPULATION)


class NoWindow(Refusal):
    def __init__(self) -> None:
        super().__init__(_("No Event window is waiting for you. `/pass until:` passes in advance."))


def could_save_the_game(table: Table, seat: Seat) -> bool:
    seen = table.view(seat)
    return any(could_avert(seen, event) for event in members(seen.events(seat)))


def advance(change: Change) -> None:
    """Carry the game on until it needs somebody."""
    table = change.table
    while table.status == "playing" and not table.paused:
        if _obey_an_order(change) or prepared.obey(change):
            continue
        if table.this_turn.rest and table.state.phase == "actions":
            consent.go_on_with_the_rest(change)
            continue
        if table.this_turn.ends and table.state.phase == "actions":
            close_turn(change, table.state.active, table.this_turn.ends)
        if not table.window_open:
            return
        table.this_window.passed += [seat for seat in undecided(table) if _passes_unasked(change, seat)]
        if undecided(table) or table.consent:
            return
        take_next_step(change)


def take_next_step(change: Change) -> None:
    table = change.table
    try:
        make(change, [_next_step(change)])
    except IllegalMove:
        if table.state.infection_deck:
            raise
        table.status = "abandoned"  # A made-up Infection deck has run out, and no rule says what then.


def _next_step(change: Change) -> moves.Move:
    state, deal, rng = change.table.state, change.table.deal, change.surroundings.rng
    if deal:
        return automatic_move(state, lambda pile: intensified(pile, deal.key, state.epidemics))
    return automatic_move(state, lambda pile: rng.sample(pile, len(pile)))


def _obey_an_order(change: Change) -> bool:
    table, state = change.table, change.table.state
    for seat, player in enumerate(table.players):
        for card, ordered_at in player.orders.items():
            if state.epidemics == ordered_at or table.this_turn.struck is None:
                continue
            move: moves.Move = moves.ResilientPopulation(seat, table.this_turn.struck)
            due = state.phase == "intensify"
            if card == ONE_QUIET_NIGHT:
                move, due = moves.OneQuietNight(seat), state.step == "infect" and not state.infected
            if due and move in legal_events(state, seat):
                del player.orders[card]  # So that an undo does not bring it back, to be obeyed again.
                change.note(Note("order", seat, cards=(card,)))
                make(change, [move])
                return True
    return False


def _passes_unasked(change: Change, seat: Seat) -> bool:
    table = change.table
    player = table.players[seat]
    if player.computer or table.is_asking(seat) or seat in table.this_window.insisting:
        return False
    if player.acting is None:
        # A vacant seat is worth a wait only if whoever takes it could save the game.
        return player.saw_the_stakes or not could_save_the_game(table, seat)
    if player.standing_pass == "matters":
        if player.saw_the_stakes or not could_meet_a_danger(table.view(seat), _after_epidemic(table)):
            return True
        player.standing_pass = None
    if player.standing_pass or player.missed_window:
        if not player.saw_the_stakes and could_lose(table.view(seat)):
            player.standing_pass = None
        else:
            _log_pass(change, "standing-pass" if player.standing_pass else "still-away", seat)
            if player.standing_pass == "window":
                player.standing_pass = None
            return True
    if prompts_of(table, seat, change.preferences(player.acting)) == "every":
        return False
    return not matters(table.view(seat), _after_epidemic(table))


def prompts_of(table: Table, seat: Seat, preferences: Preferences) -> Prompts:
    return table.players[seat].prompts or preferences.prompts or table.options.prompts


def _after_epidemic(table: Table) -> bool:
    return table.this_turn.struck is not None and table.state.phase == "infect" and not table.state.infected


def _log_pass(change: Change, remark: AutomaticPass, seat: Seat) -> None:
    table = change.table
    if table.options.open_hands:
        change.note(Note(remark, seat))
    # One nameless line at the window's end also hides how many held an Event, and whose time ran out when.
    elif remark not in table.this_window.unlogged:
        table.this_window.unlogged.append(remark)


def record_pass(change: Change, until: Until) -> None:
    """The asker passes in this window, if one is open, and for as long as `until` says."""
    table = change.table
    if any(table.is_asking(seat) for seat in set(change.seats).intersection(undecided(table))):
        lapse_consent(change, "withdrawn")
    give_pass(table, change.seats, until)


def pass_(change: Change, request: requests.Pass) -> None:
    table, seats = change.table, change.own_seats()
    if not set(seats).isdisjoint(undecided(table)):
        change.check_fresh()
        record_pass(change, request.until)
        return
    # A pass in advance answers no position, so a teammate's action does not outdate it.
    change.check_same_step()
    if request.until == "window" and not request.ahead:
        raise NoWindow
    if all(table.players[seat].standing_pass == request.until for seat in seats):
        raise Refusal(_("You are already passing for that long."))
    for seat in seats:
        table.players[seat].standing_pass = request.until


def has_passed(table: Table, seats: Sequence[Seat]) -> bool:
    """Whether one of these seats has passed in a window that is still open."""
    return table.status == "playing" and not set(seats).isdisjoint(table.this_window.passed)


def cancel_pass(change: Change, _request: requests.CancelPass) -> None:
    table, seats, window = change.table, change.own_seats(), change.table.this_window
    if not has_passed(table, seats) and not any(table.players[seat].standing_pass for seat in seats):
        raise Refusal(_("You have no pass to cancel. One for a single window ends with that window."))
    for seat in seats:
        table.players[seat].standing_pass = None
    window.insisting += [seat for seat in seats if seat in window.passed]
    window.passed = [seat for seat in window.passed if seat not in seats]


def order(change: Change, request: requests.Order) -> None:
    table, state = change.table, change.table.state
    if request.card not in ORDERABLE:
        raise Refusal(_("Only One Quiet Night and Resilient Population take a standing order."))
    seats = [s for s in change.own_seats() if request.card in members(state.events_in(s, state.hands[s]))]
    if not seats:
        raise Refusal(_("You do not hold {card}.", card=card_name(request.card)))
    orders = table.players[seats[0]].orders
    if request.standing:
        orders[request.card] = state.epidemics
    elif orders.pop(request.card, None) is None:
        raise Refusal(_("You have no standing order for {card}.", card=card_name(request.card)))


def consider(change: Change, _request: requests.Consider) -> None:
    """Starting to play an Event gives its holder a whole window's time again."""
    waits = [wait for wait in change.table.waits if wait.duty == "window" and wait.seat in change.seats]
    if not waits:
        raise NoWindow
    change.check_same_step()
    for wait in waits:
        if change.table.silence(wait) == "passes" and wait.extensions < MOST_EXTENSIONS:
            wait.extensions += 1
            wait.call = wait.ping_at = wait.left = None
            start_clock(change, wait)


def expire(change: Change, wait: Wait) -> None:
    player = change.table.players[wait.seat]
    player.missed_window = player.saw_the_stakes = True
    _log_pass(change, "missed", wait.seat)
    change.table.this_window.passed.append(wait.seat)


def expire_request(change: Change) -> None:
    """A request has gone unanswered for a window's time. That is no answer of its asker's."""
    table = change.table
    if table.consent:
        table.this_turn.refused += table.consent.awaited
        lapse_consent(change)
