"""The questions that stop the game: Event windows, consent, discards and Forecast."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import assert_never

from bot.chat.controls import verbs
from bot.chat.page import DANGER, PRIMARY, SUCCESS, Button, Link, Menu, Option, Page, Row, embed, in_rows
from bot.chat.pages import log
from bot.chat.pages.forecast import forecast_page
from bot.chat.pages.preview import AND_END
from bot.chat.pages.talk import plan_buttons, plan_text
from bot.chat.pages.waiting import COULD_LOSE, deadline, request_text
from bot.chat.scene import Scene, link_to
from bot.host.duties import Duty, Wait
from bot.host.player import User
from bot.host.table import Table
from bot.host.windows import has_passed
from engine import moves
from engine.advisor.danger import could_lose
from engine.legal import legal_events
from engine.pieces import CARD_NAMES, HAND_LIMIT, RESILIENT_POPULATION, Card, Seat
from engine.view import View, as_known
from engine.world import members
from render import cards, status
from render.risk import at_risk, what_it_could_do
from render.words import counted, marked

UNTIL_IT_MATTERS = Button("Pass until it matters", verbs.Pass("matters"), SUCCESS)
CANCEL_PASS = Button("Cancel my pass", verbs.CancelPass())
STANDING_PASSES = (
    UNTIL_IT_MATTERS,
    Button("Pass for this turn", verbs.Pass("turn")),
    Button("Pass until my turn", verbs.Pass("my-turn")),
)


def events_of(seen: View, seats: Iterable[Seat]) -> list[Card]:
    """The Events that these seats are known to have, and that a prompt should offer now."""
    able = (seat for seat in seats if seen.events(seat) and legal_events(as_known(seen), seat))
    held = [card for seat in able for card in members(seen.events(seat))]
    return [card for card in held if card == RESILIENT_POPULATION or seen.phase != "intensify"]


def event_buttons(events: Iterable[Card]) -> list[Button]:
    return [Button(f"Play {CARD_NAMES[card]}", verbs.Event(card), PRIMARY) for card in events]


def _window_rows(scene: Scene, seen: View, waits: Sequence[Wait]) -> list[Row]:
    passes: list[Button | Link] = [UNTIL_IT_MATTERS, Button("Pass", verbs.Pass("window"))]
    if all(scene.prompts_of(wait.seat) == "when-it-matters" for wait in waits):
        passes = [Button("Pass", verbs.Pass("window"), SUCCESS)]
    return [passes, *in_rows(event_buttons(events_of(seen, (wait.seat for wait in waits))))]


def prospects(seen: View, events: Iterable[Card]) -> list[str]:
    return [f"**{CARD_NAMES[card]}:** {what_it_could_do(seen, card)}" for card in events]


def discard_rows(seen: View, seat: Seat) -> list[Row]:
    over = seen.hand_sizes[seat] - HAND_LIMIT
    options = [
        Option(marked(card), verbs.Do((moves.Discard(seat, card),))) for card in members(seen.hands[seat])
    ]
    menu = Menu(f"Discard {counted(over, 'card')}…", options, most=over)
    return [menu, *in_rows(event_buttons(events_of(seen, [seat])))]


def _answers(table: Table) -> list[Button]:
    assert table.consent
    number, standing = table.consent.number, verbs.Answer(yes=True, standing=True)
    return [
        Button("Yes", verbs.Answer(yes=True), SUCCESS, number),
        *[Button("Yes for this game", standing, SUCCESS, number)] * bool(table.consent.moves),
        Button("No", verbs.Answer(yes=False), DANGER, number),
    ]


def _askers(table: Table) -> list[Button]:
    consent, position = table.consent, table.position
    assert consent
    on_turn = consent.asker == position.active and position.phase == "actions" and not table.this_turn.ended
    may_end = bool(consent.moves) and on_turn and not consent.then_end
    return [
        *[Button(AND_END, verbs.EndAfter(), number=consent.number)] * may_end,
        Button("Withdraw", verbs.Withdraw(), number=consent.number),
    ]


def stands_on_the_table(table: Table, wait: Wait) -> bool:
    """Whether the table message has the controls that answer this wait."""
    match wait.duty:
        case (
            "turn"
            | "consent"
            | "go-ahead"
            | "vote"
            | "away-vote"
            | "seat-offer"
            | "begin"
            | "invitation"
            | "last-call"
            | "look"
        ):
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
            case "go-ahead":
                assert table.this_window.plan
                buttons += plan_buttons(table.this_window.plan)
            case "turn" | "vote" | "away-vote" | "seat-offer" | "begin" | "invitation" | "last-call" | "look":
                pass
            case _:
                assert_never(duty)
    if table.consent and table.consent.user:
        buttons += _askers(table)
    if seen.open_hands and has_passed(table, [seat for seat in seen.seats if table.players[seat].acting]):
        buttons.append(CANCEL_PASS)
    return rows, buttons


def _this_turn(scene: Scene, seen: View) -> str:
    entries = (entry for entry in scene.recent if entry.turn == scene.table.turn)
    return log.latest(log.brief(entries, seen), 2000)


def _window_text(scene: Scene, seen: View, waits: list[Wait]) -> list[str]:
    lines = [f"⚡ **Play an Event {status.window(seen)}, or pass?**{deadline(scene, waits)}"]
    if could_lose(seen):
        lines.append(COULD_LOSE)
    events = events_of(seen, (wait.seat for wait in waits))
    return [*lines, at_risk(seen), *prospects(seen, events)]


def own_prompt(scene: Scene, user: User) -> Page | None:
    """Everything that the game is asking of this person, for their eyes only. A turn has the table."""
    table = scene.table
    if table.status != "playing" or table.paused:
        return None
    seen, page, lines = table.view_for(user), Page(table=table), []
    if table.consent and table.consent.asker in table.seats_of(user):
        lines.append(f"Your request is waiting:\n{request_text(table, table.consent)}")
        page.rows += in_rows(_askers(table))
    for duty, waits in _by_duty(table.waits_on(user)):
        match duty:
            case "forecast":
                return forecast_page(table, waits[0].seat)
            case "consent":
                assert table.consent
                lines.insert(0, request_text(table, table.consent))
                page.rows[:0] = in_rows(_answers(table))
            case "go-ahead":
                # Unlike the table, this page will not follow a change of plan.
                if (plan := table.this_window.plan) and not plan.may_change:
                    lines.append(plan_text(table, waits[0].seat))
                    page.rows += in_rows(plan_buttons(plan))
            case "window":
                lines += _window_text(scene, seen, waits)
                page.rows += _window_rows(scene, seen, waits)
                page.embed = embed(recap) if (recap := _this_turn(scene, seen)) else None
            case "discard":
                for wait in waits:
                    lines.append(f"🗑️ **The {seen.roles[wait.seat]} must get down to {HAND_LIMIT} cards.**")
                    lines += cards.hand(seen, wait.seat)
                    page.rows += discard_rows(seen, wait.seat)
            case "turn" | "vote" | "away-vote" | "seat-offer" | "begin" | "invitation" | "last-call" | "look":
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
        page.embed = embed(recap)
        for seat in table.seats_of(user):
            page.embed.add_field(
                name=table.position.roles[seat], value="\n".join(cards.hand(table.view(seat), seat))
            )
    page.text = f"In <#{table.channel}>:\n{page.text}"
    page.rows.append([Link("Open the table", link_to(table))])
    page.file = scene.board()
    return page
