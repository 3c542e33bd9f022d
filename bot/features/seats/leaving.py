"""Leaving a game, and giving a seat away."""

from bot.features.seats.stopping import abandon, shelved_elsewhere, which_game
from bot.host import requests
from bot.host.change import Change
from bot.host.decide import check_live
from bot.host.duties import Wait
from bot.host.reseating import Successor
from bot.host.seat_offers import NotYetSeated
from bot.host.seats import absent_seat
from bot.host.status import CouldVote, EndsTheGame
from bot.host.table import Table
from bot.ui.arguments import AnySeat, Flag
from bot.ui.context import Context, Outcome
from bot.ui.controls import control, fixed_control
from bot.ui.front_end import Person
from bot.ui.page import DANGER, SUCCESS, Button, Page
from bot.ui.receipts import Receipt, receipt, refusal_page
from bot.ui.words import asker_of, mention
from engine.language import _, listed, ngettext, pgettext, role_name
from engine.pieces import Seat
from engine.refusal import Refusal

take_offer_back = fixed_control("unsit", requests.TakeBackSeatOffer())


@control("sit")
async def answer_offer(_ctx: Context, yes: Flag) -> Outcome:
    return requests.AnswerSeatOffer(yes)


@control("quit")
async def quit_game(_ctx: Context, confirmed: Flag = False, seat: AnySeat = None) -> Outcome:
    return requests.Leave(seat=seat, ask_first=not confirmed)


def _successor(person: Person | None, computer: bool) -> Successor | None:
    if person and computer:
        raise Refusal(_("Name a person or the computer, not both."))
    if person and person.bot:
        raise Refusal(_("A bot cannot take a seat. For the computer player, use `computer: True`."))
    if computer:
        return "computer"
    return person.id if person else None


async def leave_seat(
    ctx: Context, to: Person | None, computer: bool, until_back: bool, seat: Seat | None
) -> Outcome:
    request = requests.Leave(_successor(to, computer), until_back, seat, ask_first=True)
    if request == requests.Leave(ask_first=True) and (tables := await shelved_elsewhere(ctx)):
        return which_game(_("Which game do you leave?"), _("Leave"), quit_game.press(), tables)
    return request


async def drop_departed(ctx: Context) -> Outcome:
    await ctx.look_up_others()
    if all(ctx.in_server.values()):
        raise Refusal(
            _(
                "The game has not begun, and a lobby drops only people who have left the server. "
                "Anyone else can press **Leave**, or its opener can use `/pandemic drop`."
            )
        )
    return requests.Departures()


async def replace_player(ctx: Context, seat: Seat | None, by: Person | None, computer: bool) -> Outcome:
    table, successor = await ctx.table(), _successor(by, computer) or ctx.user
    check_live(table)
    if seat is None:
        await ctx.look_up_others()
        seat = absent_seat(table, ctx.service.clock.now(), ctx.in_server)
    return requests.Replace(seat, successor, whom=table.players[seat].acting or requests.NOBODY)


def _answers() -> list[Button]:
    return [
        Button(_("Take the seat"), answer_offer.press(yes=True), SUCCESS),
        Button(_("No, thanks"), answer_offer.press(yes=False)),
    ]


def offer_text(table: Table, wait: Wait) -> str:
    user = table.person(wait)
    assert user
    roles = listed(role_name(table.position.roles[seat]) for seat in table.offered_to(user))
    return _(
        "🪑 {player}, will you play {roles:the}? A move counts as yes.", player=mention(user), roles=roles
    )


def offer_buttons(table: Table) -> list[Button]:
    if not any(player.seat_offer for player in table.players):
        return []
    return [*_answers(), Button(_("Take the offer back"), take_offer_back.press())]


@refusal_page.register
def _not_yet_seated(refusal: NotYetSeated, _request: object, _ctx: Context) -> Page:
    return Page(str(refusal), [[*_answers()]])


@refusal_page.register
def _ends_the_game(refusal: EndsTheGame, request: object, _ctx: Context) -> Page:
    if isinstance(request, requests.Leave):
        return Page(
            str(refusal), [[Button(_("Leave and end the game"), quit_game.press(True, request.seat), DANGER)]]
        )
    vote = [
        Button(pgettext("button: vote, but do not end the game", "Only vote"), abandon.press(only_vote=True))
    ] * isinstance(refusal, CouldVote)
    return Page(str(refusal), [[Button(_("Abandon the game"), abandon.press(confirmed=True), DANGER), *vote]])


@receipt.register
def _left(_request: requests.Leave, change: Change) -> Receipt:
    if not change.table.begun:
        return Receipt(_("{player} left the lobby.", player=asker_of(change)))
    closed = _("{player} left, which closed the table. No result is recorded.", player=asker_of(change))
    return Receipt(closed if change.table.status == "abandoned" else "")


@receipt.register
def _departed(_request: requests.Departures, change: Change) -> Receipt:
    gone = [mention(each) for each, there in change.asker.in_server.items() if not there]
    line = ngettext(
        "The lobby has dropped {players}, who left the server. Press **Begin** when you are ready.",
        "The lobby has dropped {players}, who left the server. Press **Begin** when you are ready.",
        len(gone),
        players=listed(gone),
    )
    return Receipt(line, private=True)
