"""The questions that stop the game: Event windows, consent, discards and Forecast."""

from collections.abc import Iterable, Sequence

from bot.chat.controls import verbs
from bot.chat.page import DANGER, PRIMARY, SUCCESS, Button, Link, Menu, Option, Page, Row, embed, in_rows
from bot.chat.pages import log
from bot.chat.pages.forecast import forecast_page
from bot.chat.pages.waiting import COULD_LOSE, deadline, request_text, waiting_for
from bot.chat.scene import Scene, link_to
from bot.host.table import Table, User, Wait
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


def _consent_buttons(table: Table, answering: bool, asking: bool) -> list[Button]:
    assert table.consent
    number, buttons = table.consent.number, []
    if answering:
        buttons.append(Button("Yes", verbs.Answer(yes=True), SUCCESS, number))
        buttons.append(Button("No", verbs.Answer(yes=False), DANGER, number))
    if asking:
        buttons.append(Button("Withdraw", verbs.Withdraw(), number=number))
    return buttons


def public_rows(scene: Scene) -> tuple[list[Row], list[Button]]:
    """The controls for every wait but the turn: whole rows, and buttons that may share one."""
    table, seen = scene.table, scene.table.view()
    waits = [wait for wait in table.waits if not table.players[wait.seat].computer]
    rows: list[Row] = []
    buttons = _consent_buttons(table, True, table.consent.user is not None) if table.consent else []
    if asked := [wait for wait in waits if wait.duty == "window" and not table.is_secret(wait)]:
        rows += _window_rows(scene, seen, asked)
    for wait in waits:
        if wait.duty == "forecast":
            buttons.append(Button("Order the Forecast", verbs.Arrange(), style=PRIMARY))
        elif wait.duty == "discard" and seen.open_hands:
            rows += discard_rows(seen, wait.seat)
        elif wait.duty == "discard":
            buttons.append(Button("Discard…", verbs.Discard(), style=PRIMARY))
    return rows, buttons


def _this_turn(scene: Scene, seen: View) -> str:
    entries = (entry for entry in scene.recent if entry.turn == scene.table.turn)
    return log.latest(log.brief(entries, seen), 2000)


def channel_prompt(scene: Scene, with_board: bool) -> Page:
    table = scene.table
    lines, (rows, buttons) = waiting_for(scene), public_rows(scene)
    if any(table.is_secret(wait) for wait in table.waits):
        lines.append("Everyone, please press **My hand** to see whether you are asked.")
    page = Page("\n".join(lines), [*rows, *in_rows([*buttons, MY_HAND])], table)
    if any(wait.duty in ("window", "discard") for wait in table.waits):
        page.embed = embed(recap) if (recap := _this_turn(scene, table.view())) else None
        page.file = scene.board() if with_board else None
    return page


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
    seen, waits, seats = table.view_for(user), table.waits_on(user), table.seats_of(user)
    page, lines = Page(table=table), []
    if consent := table.consent:
        answering = any(wait.duty == "consent" for wait in waits)
        if answering or (consent.asker in seats and waits):
            lines.append(request_text(table, consent))
            page.rows += in_rows(_consent_buttons(table, answering, consent.asker in seats))
    if asked := [wait for wait in waits if wait.duty == "window"]:
        lines += _window_text(scene, seen, asked)
        page.rows += _window_rows(scene, seen, asked)
    for wait in waits:
        if wait.duty == "forecast":
            return forecast_page(table, wait.seat)
        if wait.duty == "discard":
            lines.append(f"🗑️ **The {seen.roles[wait.seat]} must get down to {HAND_LIMIT} cards.**")
            lines += cards.hand(seen, wait.seat)
            page.rows += discard_rows(seen, wait.seat)
    if asked and (recap := _this_turn(scene, seen)):
        page.embed = embed(recap)
    page.text = "\n".join(lines)
    return page if lines else None


def dm_prompt(scene: Scene, user: User) -> Page | None:
    """A person's prompt or turn, with the board, since they are not at the table."""
    table = scene.table
    page = own_prompt(scene, user)
    if page is None:
        if table.status != "playing" or table.paused or not table.waits_on(user):
            return None
        recap = log.latest(log.catch_up(table, scene.recent, user, table.view_for(user)), 3000)
        page = Page(f"It is your turn as the {table.position.roles[table.position.active]}.")
        page.embed = embed(recap) if recap else None
    page.text = f"In <#{table.channel}>:\n{page.text}"
    page.rows.append([Link("Open the table", link_to(table))])
    page.file = scene.board()
    return page
