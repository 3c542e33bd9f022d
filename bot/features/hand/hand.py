"""A person's own cards."""

from bot.features.consent.standing import ASK_FIRST, Standing, settle
from bot.features.events.passing import CANCEL_PASS
from bot.features.events.playing import event_buttons
from bot.features.hand.in_advance import ahead, arranged
from bot.features.prompts.questions import own_prompt
from bot.features.talk.telling import tell
from bot.host.choices import choices
from bot.host.consent import agrees_to
from bot.host.player import User
from bot.host.table import Table
from bot.host.windows import has_passed
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import MY_HAND, Button, Embed, Link, Page, Section, in_rows
from bot.ui.scene import Scene
from bot.ui.words import link_to
from engine.world import CITY_NAMES
from render import cards
from render.rulebook import POWERS


@control("hand")
async def show_hand(ctx: Context) -> Outcome:
    await ctx.seated()
    return hand_page(await ctx.scene(), ctx.user)


def hand_message(table: Table, user: User) -> Page:
    """The one DM that is kept up to date."""
    seats = table.seats_of(user)
    if not seats:
        return Page(f"You no longer have a seat in <#{table.channel}>.")
    card = Embed()
    for seat in seats:
        card.sections.append(
            Section(table.position.roles[seat], "\n".join(cards.hand(table.view(seat), seat)), inline=True)
        )
    rows = in_rows([MY_HAND, Link("Open the table", link_to(table))])
    return Page(f"Your cards in <#{table.channel}>. This message keeps itself up to date.", rows, table, card)


def hand_page(scene: Scene, user: User) -> Page:
    table = scene.table
    seen, seats = table.view_for(user), table.seats_of(user)
    page = own_prompt(scene, user)
    if page is None:
        playable = event_buttons(choices(table, user).event_cards(seats))
        page = Page(rows=in_rows([*playable, *[CANCEL_PASS] * has_passed(table, seats)]), table=table)
        if table.status == "playing" and not table.paused:
            page.text = "It is your turn." if table.waits_on(user) else "The game is not waiting for you."
    page.embed = page.embed or Embed()
    for seat in seats:
        name = f"{seen.roles[seat]} · {CITY_NAMES[seen.pawns[seat]]}"
        value = "\n".join([*cards.hand(seen, seat), f"*{POWERS[seen.roles[seat]]}*"])
        page.embed.sections.append(Section(name, value))
    settled = arranged(table, user) + ["🤝 Teammates have your standing yes."] * _agrees(scene, user)
    if settled:
        page.embed.sections.append(Section("In advance", "\n".join(settled)[:1024]))
    if table.status == "playing":
        page.rows += in_rows([*_standing_buttons(scene, user), Button("Answer in advance…", ahead.press())])
    return page


def _agrees(scene: Scene, user: User) -> bool:
    table = scene.table
    return any(any(agrees_to(table, seat, scene.preferences[user])) for seat in table.seats_of(user))


def _standing_buttons(scene: Scene, user: User) -> list[Button]:
    table, buttons = scene.table, [ASK_FIRST] * _agrees(scene, user)
    if table.options.open_hands:
        return buttons
    if any(table.players[seat].shows_cards for seat in table.seats_of(user)):
        return [Button("Stop showing my cards", settle.press(Standing.HIDE_CARDS)), *buttons]
    return [Button("Tell the table", tell.press()), *buttons]
