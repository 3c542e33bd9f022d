"""A person's own cards, and what they have arranged in advance."""

from collections.abc import Callable, Sequence

from bot.chat.controls import verbs
from bot.chat.page import (
    MOST_OPTIONS,
    MOST_ROWS,
    MY_HAND,
    PRIMARY,
    Button,
    Link,
    Menu,
    Option,
    Page,
    Row,
    embed,
    in_rows,
)
from bot.chat.pages.prompts import CANCEL_PASS, STANDING_PASSES, event_buttons, events_of, own_prompt
from bot.chat.scene import Scene, link_to
from bot.host.consent import agrees_to
from bot.host.player import User
from bot.host.table import Table
from bot.host.windows import ORDERABLE, has_passed
from engine.pieces import ONE_QUIET_NIGHT, RESILIENT_POPULATION, Card, Seat
from engine.world import ALL_CITIES, CITY_NAMES, members
from render import cards
from render.rulebook import POWERS
from render.words import capital, marked

PASSING = {
    "window": " for one window",
    "turn": " for the rest of this turn",
    "my-turn": " until your next turn",
    "matters": " until it matters: at a danger, an Epidemic or a new Event",
}
ORDERS = {
    ONE_QUIET_NIGHT: "play One Quiet Night after the next Epidemic",
    RESILIENT_POPULATION: "play Resilient Population on the next Epidemic's city",
}
ALWAYS_SHOW = Button("Always show my cards", verbs.Treatment(verbs.Manner.SHOW_CARDS))
ASK_FIRST = Button("Ask me first again", verbs.Treatment(verbs.Manner.ASK_FIRST))


def _arranged(table: Table, user: User) -> list[str]:
    lines = []
    for seat in table.seats_of(user):
        player = table.players[seat]
        if player.standing_pass:
            lines.append(f"⏩ You are passing{PASSING[player.standing_pass]}.")
        lines += [f"📌 You will {ORDERS[card]}." for card in player.orders]
        lines += [
            f"🤝 The {table.position.roles[to]} may take {marked(c)}." for c, to in player.offers.items()
        ]
    return list(dict.fromkeys(lines))


def hand_message(table: Table, user: User) -> Page:
    """The one DM that is kept up to date."""
    seats = table.seats_of(user)
    if not seats:
        return Page(f"You no longer have a seat in <#{table.channel}>.")
    card = embed()
    for seat in seats:
        card.add_field(name=table.position.roles[seat], value="\n".join(cards.hand(table.view(seat), seat)))
    rows = in_rows([MY_HAND, Link("Open the table", link_to(table))])
    return Page(f"Your cards in <#{table.channel}>. This message keeps itself up to date.", rows, table, card)


def hand_page(scene: Scene, user: User) -> Page:
    table = scene.table
    seen, seats = table.view_for(user), table.seats_of(user)
    page = own_prompt(scene, user)
    if page is None:
        playable = event_buttons(events_of(seen, seats)) if table.status == "playing" else []
        page = Page(rows=in_rows([*playable, *[CANCEL_PASS] * has_passed(table, seats)]), table=table)
        if table.status == "playing" and not table.paused:
            page.text = "It is your turn." if table.waits_on(user) else "The game is not waiting for you."
    page.embed = page.embed or embed()
    for seat in seats:
        name = f"{seen.roles[seat]} · {CITY_NAMES[seen.pawns[seat]]}"
        value = "\n".join([*cards.hand(seen, seat), f"*{POWERS[seen.roles[seat]]}*"])
        page.embed.add_field(name=name, value=value, inline=False)
    arranged = _arranged(table, user) + ["🤝 Teammates have your standing yes."] * _agrees(scene, user)
    if arranged:
        page.embed.add_field(name="In advance", value="\n".join(arranged)[:1024], inline=False)
    if table.status == "playing":
        page.rows += in_rows([*_manners(scene, user), Button("Answer in advance…", verbs.Ahead())])
    return page


def _agrees(scene: Scene, user: User) -> bool:
    table = scene.table
    return any(any(agrees_to(table, seat, scene.preferences[user])) for seat in table.seats_of(user))


def _manners(scene: Scene, user: User) -> list[Button]:
    table, buttons = scene.table, [ASK_FIRST] * _agrees(scene, user)
    if table.options.open_hands:
        return buttons
    if any(table.players[seat].shows_cards for seat in table.seats_of(user)):
        return [Button("Stop showing my cards", verbs.Treatment(verbs.Manner.HIDE_CARDS)), *buttons]
    return [Button("Tell the table", verbs.Tell()), *buttons]


def _card_menus(
    placeholder: str, verb: Callable[[Card], verbs.Verb], held: Sequence[Card], *, several: bool = False
) -> list[Row]:
    """Four hands can be more than one menu holds."""
    menus: list[Row] = []
    for first in range(0, len(held), MOST_OPTIONS):
        options = [Option(marked(card), verb(card)) for card in held[first : first + MOST_OPTIONS]]
        title = f"{placeholder} (the rest)" if first else placeholder
        menus.append(Menu(title, options, most=len(options) if several else 1))
    return menus


def _offering(table: Table) -> str:
    return "Let a teammate take a card…" + " (the table will see it)" * (not table.options.open_hands)


def offer_page(table: Table, user: User, taker: Seat | None) -> Page:
    seen = table.view_for(user)
    held = [card for seat in table.seats_of(user) for card in members(seen.hands[seat] & ALL_CITIES)]
    if not held:
        return Page("Outside your turn you can offer a City card, and you hold none.")
    rows = _card_menus(_offering(table), lambda card: verbs.Offer(card, taker), held)
    return Page("Outside your turn, you can offer a card in advance. Which one?", rows, table)


def tell_page(table: Table, user: User) -> Page:
    known = table.view().hands
    secret = [
        c for seat in table.seats_of(user) for c in members(table.view(seat).hands[seat] & ~known[seat])
    ]
    if not secret:
        return Page("The table already knows all your cards.", [[ALWAYS_SHOW]], table)
    rows = _card_menus("Choose the cards…", lambda card: verbs.Tell((card,)), secret, several=True)
    rows.append([Button("Tell all", verbs.Tell(tuple(secret)), PRIMARY), ALWAYS_SHOW])
    return Page("Cards that you tell stay on show until they leave your hand.", rows, table)


def ahead_page(table: Table, user: User) -> Page:
    seen, seats = table.view_for(user), table.seats_of(user)
    players = [table.players[seat] for seat in seats]
    if given := [verbs.Pass(player.standing_pass) for player in players if player.standing_pass]:
        passes = [
            *(each for each in STANDING_PASSES if each.verb != given[0]),
            CANCEL_PASS,
        ]
    else:
        passes = [Button("Pass the next window", verbs.PassNext()), *STANDING_PASSES]
    orders = [
        Button(f"Do not {ORDERS[card]}", verbs.Order(card, standing=False))
        if card in player.orders
        else Button(capital(ORDERS[card]), verbs.Order(card, standing=True))
        for seat, player in zip(seats, players, strict=True)
        for card in members(seen.events(seat))
        if card in ORDERABLE
    ]
    held = [card for seat in seats for card in members(seen.hands[seat] & ALL_CITIES)]
    offered = [card for player in players for card in player.offers]
    rows = [
        *_card_menus(_offering(table), verbs.Offer, held),
        *_card_menus("Take an offer back…", verbs.WithdrawOffer, offered),
    ]
    buttons = in_rows([*passes, *orders])
    # With four full hands there is one row left, which the rarest pass can be left out of.
    rows += buttons if len(rows) + len(buttons) <= MOST_ROWS else in_rows([*passes[1:], *orders])
    opening = (
        "Spare the table a wait. A standing pass ends early at an Epidemic, when you gain an Event, "
        "and when the next step could lose the game."
    )
    arranged = _arranged(table, user)
    return Page(opening, rows, table, embed("\n".join(arranged)) if arranged else None)
