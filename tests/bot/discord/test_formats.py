"""Posted controls and registered commands must keep working in every later release.

So nothing here may change or go away. New controls, entries, commands and options may be added.
"""

from pathlib import Path
from unittest.mock import AsyncMock

import pytest

from bot.discord.commands import COMMANDS
from bot.host import requests as r
from bot.host.lobby import NewLobby
from bot.host.options import CHOICES, Options
from bot.host.player import Player
from bot.ui.control_ids import ControlId, pack, unpack
from bot.ui.controls import CONTROLS, Press
from bot.ui.page import Form, Page
from engine import moves as m
from engine.advisor.talk import Claim
from engine.pieces import AIRLIFT, ONE_QUIET_NIGHT, Role
from engine.refusal import Refusal
from render.board import REGIONS
from tests.bot.features.table import CHANNEL, GAME, GUILD, USERS, as_sent, meaning, opened
from tests.positions import c, player, position

ATLANTA, CHICAGO, LIMA = map(c, ("Atlanta", "Chicago", "Lima"))
MOVES = {
    "001": m.Drive(0, CHICAGO),
    "11i": m.DirectFlight(1, LIMA),
    "22i": m.CharterFlight(2, LIMA),
    "33i": m.ShuttleFlight(3, LIMA),
    "41i": m.Dispatch(1, LIMA),
    "5i1": m.OperationsFlight(LIMA, CHICAGO),
    "6_": m.Build(),
    "6i": m.Build(LIMA),
    "73": m.Treat(3),
    "8i1": m.Give(LIMA, 1),
    "9i1": m.Take(LIMA, 1),
    "a40123": m.Cure((0, 1, 2, 3)),
    "bM": m.Retrieve(AIRLIFT),
    "c1i": m.Discard(1, LIMA),
    "d01i": m.Airlift(0, 1, LIMA),
    "e0i1": m.GovernmentGrant(0, LIMA, CHICAGO),
    "f2": m.OneQuietNight(2),
    "g1i": m.ResilientPopulation(1, LIMA),
    "h3": m.Forecast(3),
    "i3i01": m.Arrange((LIMA, ATLANTA, CHICAGO)),
}
IN_THE_LOBBY = {
    "join:": r.Join(),
    "leave:": r.Leave(),
    "begin:": r.Begin(),
    "anyway:0": r.Begin(),
    "anyway:1": r.Join(),
    "seat:1": r.AddSeat(computer=True),
    "unseat:": r.RemoveComputer(),
    "role:2": r.ChooseRole(Role.MEDIC),
    "set:4": r.Configure({"hands": "private"}),
    "quick:": r.Configure({"hands": "open", "prompts": "when-it-matters", "consent": "standing"}),
    "daily:1": r.ChooseDeal(daily=True),
    "set:Z": "what everybody sees",
    "speak:24d": r.Configure({"language": "en"}),
    "tongue:1z": "means nothing",
    "rematch:1": "still going",
    "thread:2": "only in a text channel",
    "keep:": r.KeepOpen(),
    "learn:": r.Learn(),
    "tables:10": "No table has a free seat",
    "enter:": "a channel that you cannot see",
    "decline:": "a channel that you cannot see",
}
IN_PLAY = {
    "resume:": r.Resume(CHANNEL),
    "sit:1": r.AnswerSeatOffer(yes=True),
    "unsit:": r.TakeBackSeatOffer(),
    "replace:1115": r.Replace(1, "computer", whom=5),
    "undo:1": r.Undo(),
    "games:10": "Your games",
    "quit:11": r.Leave(seat=1),
    "abandon:01": r.Abandon(ask_first=True, only_vote=True),
    "do:70001": r.Play((m.Treat(0), m.Drive(0, CHICAGO))),
    "go:11": r.Play((m.Drive(1, CHICAGO),)),
    "deal:801234567": "no such deal",
    "retry:": "still going",
    "standings:801234567": "no such deal",
    "history:": "no finished game of this server",
    "pastlog:2ff3": "no such finished game",
    "playfrom:2ff321": "no such finished game",
    "cardboard:012": "A cardboard game",
    "review:2ff": "no such finished game",
    "pastturn:2ff3": "no such finished game",
    "stats:": "No game has been finished",
    "record:2ff": "no such finished game",
    "dispatch:": "Whose pawn moves",
    "build:": r.Play((m.Build(),)),
    "cure:3": "hold 0 ♦️ red",
    "retrieve:": "Only the Contingency Planner",
    "discard:": "You discard only",
    "end:21": r.EndTurn(confirmed=True, until="my-turn"),
    "endpass:": "You are still asked",
    "undo:": r.Undo(),
    "yield:": r.YieldStart(),
    "share:1i": r.Play((m.Give(LIMA, 1),)),
    "wish:1": "Which card do you ask for",
    "offer:i1": r.Offer(LIMA, 1),
    "unoffer:i": r.Offer(LIMA, None),
    "tell:iM": r.Tell((LIMA, AIRLIFT)),
    "event:P": r.Play((m.OneQuietNight(0),)),
    "airlift:i1": r.Play((m.Airlift(0, 1, LIMA),)),
    "grant:i": r.Play((m.GovernmentGrant(0, LIMA),)),
    "remove:i": r.Play((m.ResilientPopulation(0, LIMA),)),
    "arrange:i": "no Forecast to put in order",
    "pass:1": r.Pass("turn"),
    "passnext:": r.Pass(ahead=True),
    "unpass:": r.CancelPass(),
    "order:P1": r.Order(ONE_QUIET_NIGHT, standing=True),
    "answer:1": r.Answer(1, yes=True),
    "withdraw:": r.Withdraw(1),
    "goal:": "Your goal",
    "advice:": r.InviteAdvice(),
    "suggest:70": r.Suggest((m.Treat(0),)),
    "adopt:": "no longer on the table",
    "spare:1i70": r.Suggest((m.Treat(0),), (LIMA,)),
    "draft:0__001": "Drive to Chicago",
    "send:1070": r.Play((m.Treat(0),), then_end="window", drafted=True),
    "prepare:10__011": "a seat that you play",
    "prepared:0111f001": "That turn has begun",
    "pay:1170": r.Play((m.Treat(0),), then_end="window", confirmed=True),
    "payadopt:00i": r.Adopt(1, cards=(LIMA,)),
    "concede:1": r.Concede(confirmed=True),
    "endafter:1": r.EndAfter(1, confirmed=True),
    "manner:2": r.ForThisGame(agrees=False, prompts="every"),
    "answer:11": r.Answer(1, yes=True, standing=True),
    "pass:3": r.Pass("matters"),
    "goahead:1": r.AnswerPlan(1, yes=True),
    "talk:01i1": r.MakeClaim(Claim("meet", 0, LIMA, 1)),
    "untalk:03": r.DropClaim(0, "leave"),
    "more:a": "Tell the table what you are after",
    "hint:": "Hints are off",
    "signin:": "The web table is turned off",
    "more:c": "The web table is turned off",
    "more:4": "Player deck",
    "hand:": "It is your turn",
    "ahead:": "Spare the table a wait",
    "back:": "Back to the game",
    "city:i": "Lima",
    "reach:i": "Which way to",
    "card:i": "holds its card",
    "lookback:1": "as the turn began",
    "zoom:": "Which part of the board",
    "text:": "The board",
    "piles:": "Player deck",
    "log:10": "Turn 1 of 1",
    "odds:": "Odds",
    "rules:1": "Your first game",
    "preferences:": "Your preferences",
    "prefer:31": "and by DM",
    "forget:": "It cannot be undone",
}


def test_a_control_id():
    control = ControlId(0x1435_0000_0000_00FF, 12, Press("airlift", (None, 1, 47)))
    assert control.write(3) == "pb:14350000000000ff:12:airlift:_1L:3"
    assert ControlId.read("pb:14350000000000ff:12:airlift:_1:3", ["L"]) == control


@pytest.mark.parametrize(("letters", "move"), MOVES.items())
def test_a_move_in_a_control_id(letters, move):
    arguments = ControlId.read(f"pb:1:1:do:{letters}:0").press.arguments
    assert (unpack(arguments), pack([move])) == ((move,), arguments)


async def check(game, meanings):
    for ending, meant in meanings.items():
        try:
            outcome = await meaning(game.context(USERS[0]), f"pb:{GAME:x}:1:{ending}:0")
        except Refusal as refusal:
            outcome = str(refusal)
        if isinstance(outcome, Page | Form):
            outcome = (await as_sent(outcome)).text if isinstance(outcome, Page) else outcome.title
        assert meant in outcome if isinstance(meant, str) else outcome == meant, ending


async def test_what_each_control_means(tmp_path):
    assert {ending.split(":")[0] for ending in IN_THE_LOBBY | IN_PLAY} == set(CONTROLS)
    async with opened(tmp_path / "lobby.db", settles=False) as game:
        await game.service.open(GAME, GUILD, CHANNEL, USERS[0], NewLobby(Options(), [Player(USERS[0])]))
        game.server.in_sight = AsyncMock(return_value=[])
        await check(game, IN_THE_LOBBY)
    hand = ["Lima", "Airlift", "Government Grant", "One Quiet Night", "Resilient Population"]
    async with opened(tmp_path / "game.db", settles=False) as game:
        await game.begin_at(position(player("Dispatcher", hand=hand), player("Medic")), hints=False)
        await check(game, IN_PLAY)


def read(tag, arguments):
    return CONTROLS[tag].read(arguments)[-1]


def test_the_lists_that_controls_point_into():
    preferences = [(0, 0), (0, 1), (0, 2), *((n, value) for n in (1, 2, 3) for value in (0, 1))]
    for today, pinned in [
        (
            [read("more", [n]).tag for n in range(10)],
            "odds hint zoom log piles text rules ahead endpass preferences",
        ),
        (
            [CHOICES[n][1].value for n in range(15)],
            "introductory standard heroic open private dealt chosen by-post live every when-it-matters "
            "free by-invitation True False",
        ),
        (
            ["{}={}".format(*read("prefer", code).value) for code in preferences],
            "prompts=every prompts=when-it-matters prompts=None move_my_pawn=False move_my_pawn=True "
            "share_cards=False share_cards=True dm_turns=False dm_turns=True",
        ),
        ([read("talk", [0, n]) for n in range(4)], "collect meet keep leave"),
        ([CHOICES[n][1].value for n in (17, 18)], "at-once show-plan"),
        (
            Role,
            "Contingency Planner Dispatcher Medic Operations Expert Quarantine Specialist "
            "Researcher Scientist",
        ),
        (
            REGIONS,
            "North America South America Europe Africa Middle East South Asia East Asia "
            "Southeast Asia and Australia",
        ),
    ]:
        assert " ".join(map(str, today)).startswith(pinned)


def commands_today():
    """A line for each command, each option and each fixed choice."""
    for command in (leaf for top in COMMANDS for leaf in getattr(top, "commands", [top])):
        name = f"/{command.qualified_name}"
        yield " ".join([name, *(each.display_name for each in command.parameters if each.required)])
        for option in command.parameters:
            yield f"{name} {option.display_name}: {option.type.name}"
            yield from (f"{name} {option.display_name}={choice.value}" for choice in option.choices)


def test_commands_and_their_options():
    pinned = Path(__file__).with_name("commands.txt").read_text().splitlines()
    assert sorted(line for line in commands_today() if " language=" not in line) == pinned
