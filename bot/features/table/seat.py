"""My hand: a person's seat on one private page, which every tap on it brings back up to date."""

from bot.features.consent.standing import Standing, ask_first_button, settle
from bot.features.drafts.drafting import draft
from bot.features.events.passing import cancel_pass_button
from bot.features.events.playing import event_buttons
from bot.features.guide.pages import with_guide
from bot.features.hand.in_advance import ahead, arranged
from bot.features.prepared.summary import intention_lines, prepared_buttons, prepared_lines
from bot.features.prompts.questions import own_prompt
from bot.features.table.controls import hint_button, turn_rows, with_more
from bot.features.table.talk import goal_line, suggestion_lines
from bot.features.talk.claims import claim_lines
from bot.features.talk.computers import need_line
from bot.features.talk.telling import tell
from bot.features.turn.ending import end_early_button, undo_button
from bot.host.choices import Choices, choices
from bot.host.consent import agrees_to
from bot.host.player import User
from bot.host.table import Table
from bot.host.windows import has_passed
from bot.ui import log
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import HAND, Button, Embed, Page, Row, Section
from bot.ui.pictures import board_file
from bot.ui.scene import Scene
from bot.ui.words import hand_line, who
from engine.language import _, city_name, lazy, listed, ngettext, role_name
from engine.view import View
from render import cards, status
from render.rulebook import power_of
from render.words import marked

NEWS_LIMIT, TEXT_LIMIT = 700, 1950
_STOPPED = {
    "playing": lazy("The game is paused."),
    "shelved": lazy("The game is shelved."),
    "finished": lazy("The game is finished."),
    "abandoned": lazy("The game is abandoned."),
}


@control("hand")
async def show_hand(ctx: Context) -> Outcome:
    table = await ctx.table()
    if table.begun and table.options.open_hands and not table.seats_of(ctx.user):
        hands = Embed(
            "\n".join(hand_line(table.view(), seat) for seat in table.position.seats), _("The hands")
        )
        return Page("\n".join(talk_lines(table)), embed=hands)
    await ctx.seated()
    return seat_page(await ctx.scene(), ctx.user)


def has_a_seat_page(table: Table, user: User) -> bool:
    return table.status == "playing" and bool(table.seats_of(user))


def seat_page(scene: Scene, user: User, note: str = "") -> Page:
    table, can = scene.table, choices(scene.table, user)
    seen, prompt = can.seen, own_prompt(scene, user)
    now = [
        *talk_lines(table),
        *([prompt.text] if prompt else situation(can, user)),
        *prepared_lines(table, user),
    ]
    room = min(NEWS_LIMIT, TEXT_LIMIT - len("\n".join([note, *now])))
    lines = [note, log.latest(log.since_their_move(scene.recent, user, seen), room), *now]
    if table.status == "playing" and not table.paused:
        rows = seat_rows(scene, can, user, prompt)
    else:
        rows = [[Button(_("Refresh"), HAND)]] if table.holds_channel else []
    page = Page(
        "\n".join(filter(None, lines)), rows, table, _cards(scene, seen, user), board_file(seen, scene.news())
    )
    page.seat_of, page.note = user, note
    return with_guide(scene, page)


def talk_lines(table: Table) -> list[str]:
    if table.status != "playing":
        return []
    return [*claim_lines(table), *intention_lines(table), *goal_line(table), *suggestion_lines(table)]


def is_up(table: Table, user: User) -> bool:
    return any(wait.duty == "turn" for wait in table.waits_on(user))


def situation(can: Choices, user: User) -> list[str]:
    table, seen = can.table, can.seen
    if table.status != "playing" or table.paused:
        return [_STOPPED[table.status]()]
    if not is_up(table, user):
        seats = dict.fromkeys(
            wait.seat for wait in table.waits if wait.kind.blocks and not table.is_secret(wait)
        )
        if not seats:
            return [_("Waiting for Event decisions.")]
        return [_("Waiting for {who}.", who=listed(who(table, seat) for seat in seats))]
    city = marked(seen.pawns[seen.active])
    if left := seen.actions_left:
        turn = ngettext(
            "**It is your turn:** {n} action left, in {city}.",
            "**It is your turn:** {n} actions left, in {city}.",
            left,
            city=city,
        )
    else:
        turn = _("**It is your turn:** no actions left, in {city}.", city=city)
    return [*status.warnings(seen), turn, *need_line(table)]


def seat_rows(
    scene: Scene, can: Choices, user: User, prompt: Page | None, *, on_a_map: bool = False
) -> list[Row]:
    table, spare = scene.table, _standing_buttons(scene, user)
    hint = hint_button(table) if table.waits_on(user) else []
    if prompt:
        return with_more(table, prompt.rows, [], [*undo_button(can), *hint, *spare])
    events, prepared = event_buttons(can.event_cards(can.own)), prepared_buttons(table, user)
    if is_up(table, user):
        return turn_rows(
            scene, can, [*prepared, *undo_button(can), *events], [*hint, *spare], on_a_map=on_a_map
        )
    buttons = [
        *prepared,
        *events,
        *[cancel_pass_button()] * has_passed(table, can.own),
        *end_early_button(table) * can.on_turn,
    ]
    if not table.guided and any(wait.duty == "turn" and table.person(wait) for wait in table.waits):
        buttons.append(Button(_("Suggest a plan…"), draft.press()))
    return with_more(table, [], buttons, [*spare, Button(_("Answer in advance…"), ahead.press())])


def _cards(scene: Scene, seen: View, user: User) -> Embed:
    """Their own come last, next to the controls."""
    table, own = scene.table, scene.table.seats_of(user)
    box = Embed("\n".join(hand_line(seen, seat) for seat in seen.seats if seat not in own))
    for seat in own:
        power = [f"*{power_of(seen.roles[seat])}*"] * (
            table.turn <= len(seen.roles) or not table.waits_on(user)
        )
        heading = f"{role_name(seen.roles[seat])} · {city_name(seen.pawns[seat])}"
        box.sections.append(Section(heading, "\n".join([*cards.hand(seen, seat), *power])))
    if settled := arranged(table, user) + [_("🤝 Teammates have your standing yes.")] * _agrees(scene, user):
        box.sections.append(Section(_("In advance"), "\n".join(settled)))
    return box


def _agrees(scene: Scene, user: User) -> bool:
    table = scene.table
    return any(any(agrees_to(table, seat, scene.preferences[user])) for seat in table.seats_of(user))


def _standing_buttons(scene: Scene, user: User) -> list[Button]:
    table, buttons = scene.table, [ask_first_button()] * _agrees(scene, user)
    if table.options.open_hands:
        return buttons
    if any(table.players[seat].shows_cards for seat in table.seats_of(user)):
        return [*buttons, Button(_("Stop showing my cards"), settle.press(Standing.HIDE_CARDS))]
    # Translators: a button: tell the other players which cards you hold.
    return [*buttons, Button(_("Tell the table"), tell.press())]
