"""Leaving a game, and giving a seat away."""

from collections.abc import Iterable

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
from engine.pieces import Seat
from engine.refusal import Refusal
from render.words import listed

take_offer_back = fixed_control("unsit", requests.TakeBackSeatOffer())


@control("sit")
async def answer_offer(_: Context, yes: Flag) -> Outcome:
    return requests.AnswerSeatOffer(yes)


@control("quit")
async def quit_game(_: Context, confirmed: Flag = False, seat: AnySeat = None) -> Outcome:
    return requests.Leave(seat=seat, ask_first=not confirmed)


def _successor(person: Person | None, computer: bool) -> Successor | None:
    if person and computer:
        raise Refusal("Name a person or the computer, not both.")
    if person and person.bot:
        raise Refusal("A bot cannot take a seat. For the computer player, use `computer: True`.")
    if computer:
        return "computer"
    return person.id if person else None


async def leave_seat(
    ctx: Context, to: Person | None, computer: bool, until_back: bool, seat: Seat | None
) -> Outcome:
    request = requests.Leave(_successor(to, computer), until_back, seat, ask_first=True)
    if request == requests.Leave(ask_first=True) and (tables := await shelved_elsewhere(ctx)):
        return which_game("Which game do you leave?", "Leave", quit_game.press(), tables)
    return request


async def drop_departed(ctx: Context) -> Outcome:
    await ctx.look_up_others()
    if all(ctx.in_server.values()):
        raise Refusal(
            "The game has not begun, and a lobby drops only people who have left the server. "
            "Anyone else can press **Leave**, or its opener can use `/pandemic drop`."
        )
    return requests.Departures()


async def replace_player(ctx: Context, seat: Seat | None, by: Person | None, computer: bool) -> Outcome:
    table, successor = await ctx.table(), _successor(by, computer) or ctx.user
    check_live(table)
    if seat is None:
        await ctx.look_up_others()
        seat = absent_seat(table, ctx.service.clock.now(), ctx.in_server)
    return requests.Replace(seat, successor, whom=table.players[seat].acting or requests.NOBODY)


_ANSWERS = (
    Button("Take the seat", answer_offer.press(yes=True), SUCCESS),
    Button("No, thanks", answer_offer.press(yes=False)),
)


def _roles(table: Table, seats: Iterable[Seat]) -> str:
    return listed(f"the {table.position.roles[seat]}" for seat in seats)


def offer_text(table: Table, wait: Wait) -> str:
    user = table.person(wait)
    assert user
    return f"🪑 {mention(user)}, will you play {_roles(table, table.offered_to(user))}? A move counts as yes."


def offer_buttons(table: Table) -> list[Button]:
    if not any(player.seat_offer for player in table.players):
        return []
    return [*_ANSWERS, Button("Take the offer back", take_offer_back.press())]


@refusal_page.register
def _not_yet_seated(refusal: NotYetSeated, _: object, __: Context) -> Page:
    return Page(str(refusal), [[*_ANSWERS]])


@refusal_page.register
def _ends_the_game(refusal: EndsTheGame, request: object, _: Context) -> Page:
    if isinstance(request, requests.Leave):
        return Page(
            str(refusal), [[Button("Leave and end the game", quit_game.press(True, request.seat), DANGER)]]
        )
    vote = [Button("Only vote", abandon.press(only_vote=True))] * isinstance(refusal, CouldVote)
    return Page(str(refusal), [[Button("Abandon the game", abandon.press(confirmed=True), DANGER), *vote]])


@receipt.register
def _left(_: requests.Leave, change: Change) -> Receipt:
    if not change.table.begun:
        return Receipt(f"{asker_of(change)} left the lobby.")
    closed = f"{asker_of(change)} left, which closed the table. No result is recorded."
    return Receipt(closed if change.table.status == "abandoned" else "")


@receipt.register
def _departed(_: requests.Departures, change: Change) -> Receipt:
    gone = listed(mention(each) for each, there in change.asker.in_server.items() if not there)
    return Receipt(
        f"The lobby has dropped {gone}, who left the server. Press **Begin** when you are ready.",
        private=True,
    )
