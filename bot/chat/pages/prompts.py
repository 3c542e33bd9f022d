"""The questions that stop the game: Event windows, consent, discards and Forecast."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import assert_never

from bot.chat.controls import verbs
from bot.chat.page import DANGER, PRIMARY, SUCCESS, Button, Link, Menu, Option, Page, Row, embed, in_rows
from bot.chat.pages import log
from bot.chat.pages.forecast import forecast_page
from bot.chat.pages.waiting import COULD_LOSE, deadline, request_text
from bot.chat.scene import Scene, link_to
from bot.host.table import Duty, Table, User, Wait
from engine import moves
from engine.advisor.danger import could_lose
from engine.legal import legal_events
from engine.pieces import CARD_NAMES, HAND_LIMIT, RESILIENT_POPULATION, Card, Seat
from engine.view import View, as_known
from engine.world import members
from render import cards, status
from render.rulebook import EVENT_EFFECTS
from render.words import counted, marked

MY_HAND = Button("My hand", verbs.Hand())
STANDING_PASSES = (
    Button("Pass for this turn", verbs.Pass("turn")),
    Button("Pass until my turn", verbs.Pass("my-turn")),
)
_PASSES = (Button("Pass", verbs.Pass("window"), SUCCESS), *STANDING_PASSES)
_OTHER_MODE = {
    "every": Button("Ask me only when it matters", verbs.Prefer(verbs.Preference.ASK_WHEN_IT_MATTERS)),
    "when-it-matters": Button("Ask me at every window", verbs.Prefer(verbs.Preference.ASK_EVERY)),
}


def events_of(seen: View, seats: Iterable[Seat]) -> list[Card]:
    """The Events that these seats are known to have, and that a prompt should offer now."""
    known = as_known(seen)
    held = [card for seat in seats if legal_events(known, seat) for card in members(seen.events(seat))]
    return [card for card in held if card == RESILIENT_POPULATION or seen.phase != "intensify"]


def event_buttons(events: Iterable[Card]) -> list[Button]:
    return [Button(f"Play {CARD_NAMES[card]}", verbs.Event(card), PRIMARY) for card in events]


def _window_rows(scene: Scene, seen: View, waits: Sequence[Wait]) -> list[Row]:
    modes = sorted({scene.prompts_of(scene.table.players[wait.seat].acting) for wait in waits})
    playing = in_rows(event_buttons(events_of(seen, (wait.seat for wait in waits))))
    return [*playing, [*_PASSES, *(_OTHER_MODE[mode] for mode in modes)]]


def discard_rows(seen: View, seat: Seat) -> list[Row]:
    over = seen.hand_sizes[seat] - HAND_LIMIT
    options = [
        Option(marked(card), verbs.Do((moves.Discard(seat, card),))) for card in members(seen.hands[seat])
    ]
    menu = Menu(f"Discard {counted(over, 'card')}…", options, most=over)
    return [menu, *in_rows(event_buttons(events_of(seen, [seat])))]


def _answers(table: Table) -> list[Button]:
    assert table.consent
    number = table.consent.number
    return [
        Button("Yes", verbs.Answer(yes=True), SUCCESS, number),
        Button("No", verbs.Answer(yes=False), DANGER, number),
    ]


def _withdraw(table: Table) -> Button:
    assert table.consent
    return Button("Withdraw", verbs.Withdraw(), number=table.consent.number)


def stands_on_the_table(table: Table, wait: Wait) -> bool:
    """Whether the table message has the controls that answer this wait."""
    match wait.duty:
        case "turn" | "consent" | "vote" | "away-vote" | "seat-offer" | "begin" | "look":
            return True
        case "window" | "discard":
            return table.options.open_hands
        case "forecast":
            return False
        case _:
            assert_never(wait.duty)


def _by_duty(waits: Iterable[Wait]) -> Iterator[tuple[Duty, list[Wait]]]:
    return ((duty, list(group)) for duty, group in groupby(waits, lambda wait: wait.duty))


def public_rows(scene: Scene) -> tuple[list[Row], list[Button]]:
    """The controls for every wait but the turn: whole rows, and buttons that may share one."""
    table, seen = scene.table, scene.table.view()
    rows: list[Row] = []
    buttons: list[Button] = []
    for duty, waits in _by_duty(wait for wait in table.waits if not table.players[wait.seat].computer):
        match duty:
            case "window":
                rows += _window_rows(scene, seen, waits) if seen.open_hands else []
            case "discard" if seen.open_hands:
                rows += [row for wait in waits for row in discard_rows(seen, wait.seat)]
            case "discard":
                buttons.append(Button("Discard…", verbs.Discard(), style=PRIMARY))
            case "forecast":
                buttons.append(Button("Order the Forecast", verbs.Arrange(), style=PRIMARY))
            case "consent":
                buttons += _answers(table)
            case "turn" | "vote" | "away-vote" | "seat-offer" | "begin" | "look":
                pass
            case _:
                assert_never(duty)
    if table.consent and table.consent.user:
        buttons.append(_withdraw(table))
    return rows, buttons


def _this_turn(scene: Scene, seen: View) -> str:
    entries = (entry for entry in scene.recent if entry.turn == scene.table.turn)
    return log.latest(log.brief(entries, seen), 2000)


def _window_text(scene: Scene, seen: View, waits: list[Wait]) -> list[str]:
    lines = [f"⚡ **Play an Event {status.window(seen)}, or pass?**{deadline(scene, waits)}"]
    if could_lose(seen):
        lines.append(COULD_LOSE)
    events = events_of(seen, (wait.seat for wait in waits))
    return lines + [f"**{CARD_NAMES[card]}:** {EVENT_EFFECTS[card]}" for card in events]


def own_prompt(scene: Scene, user: User) -> Page | None:
    """Everything that the game is asking of this person, for their eyes only. A turn has the table."""
    table = scene.table
    if table.status != "playing" or table.paused:
        return None
    seen, page, lines = table.view_for(user), Page(table=table), []
    if table.consent and table.consent.asker in table.seats_of(user):
        lines.append(f"Your request is waiting:\n{request_text(table, table.consent)}")
        page.rows.append([_withdraw(table)])
    for duty, waits in _by_duty(table.waits_on(user)):
        match duty:
            case "forecast":
                return forecast_page(table, waits[0].seat)
            case "consent":
                assert table.consent
                lines.insert(0, request_text(table, table.consent))
                page.rows[:0] = in_rows(_answers(table))
            case "window":
                lines += _window_text(scene, seen, waits)
                page.rows += _window_rows(scene, seen, waits)
                page.embed = embed(recap) if (recap := _this_turn(scene, seen)) else None
            case "discard":
                for wait in waits:
                    lines.append(f"🗑️ **The {seen.roles[wait.seat]} must get down to {HAND_LIMIT} cards.**")
                    lines += cards.hand(seen, wait.seat)
                    page.rows += discard_rows(seen, wait.seat)
            case "turn" | "vote" | "away-vote" | "seat-offer" | "begin" | "look":
                pass
            case _:
                assert_never(duty)
    page.text = "\n".join(lines)
    return page if lines else None


def dm_prompt(scene: Scene, user: User) -> Page:
    """A person's prompt or turn, with the board, since they are not at the table."""
    table = scene.table
    page = own_prompt(scene, user)
    if page is None:
        recap = log.latest(log.catch_up(table, scene.recent, user, table.view_for(user)), 3000)
        page = Page(f"It is your turn as the {table.position.roles[table.position.active]}.")
        page.embed = embed(recap) if recap else None
    page.text = f"In <#{table.channel}>:\n{page.text}"
    page.rows.append([Link("Open the table", link_to(table))])
    page.file = scene.board()
    return page
