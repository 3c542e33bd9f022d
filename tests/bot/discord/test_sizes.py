"""Discord's size limits, which `as_sent` checks, and that every page can be built."""

import dataclasses
from random import Random

import pytest
from msgspec.structs import replace

from bot.features.directory.my_games import games_page
from bot.features.hand.in_advance import ahead_page
from bot.features.help.help import help_page, topic_page
from bot.features.looks import board
from bot.features.looks.log import read_log
from bot.features.plans import plans
from bot.features.table.status import show_status
from bot.features.table.welcome import welcome_page
from bot.features.talk.telling import tell_page
from bot.features.turn import travel
from bot.host import requests
from bot.host.talk import GOAL_LIMIT
from bot.ui.page import Page
from engine import moves
from engine.deal import deal
from engine.pieces import CARD_NAMES, EVENTS, Role
from engine.world import CITY_NAMES, COLOR_NAMES
from render import rulebook
from tests.bot.features.table import ONLOOKER, USERS, as_sent, opened
from tests.positions import c, player, position
from tests.wording import of_the_wording

LONGEST = sorted(CITY_NAMES, key=len, reverse=True)
SLOW = ("odds", "more", "rematch")


async def tap(game, rng, user, message):
    """Use one of a message's controls, and go on through the questions that it leads to."""
    for _ in range(5):
        if not (usable := [each for each in message.controls if each["custom_id"].split(":")[3] not in SLOW]):
            return
        control, values = rng.choice(usable), []
        if "options" in control:
            chosen = rng.sample(control["options"], rng.randint(control["min_values"], control["max_values"]))
            values = [option["value"] for option in chosen]
        reply = (await game.send(user, control["custom_id"], values)).reply
        if not isinstance(reply.page, Page):
            return
        message = await as_sent(reply.page)
        assert "means nothing" not in message.text, control
        if "End turn anyway" in [each.get("label") for each in message.controls]:
            await game.submit(user, requests.EndTurn(confirmed=True))
        if reply.kind != "page":
            return


async def look_at_everything(game, user):
    for step in (board.show_piles, board.board_in_words, read_log, show_status):
        await as_sent(await step(dataclasses.replace(game.context(user), anyway=True)))


@pytest.mark.parametrize("seed", range(3))
async def test_random_tapping_ends_a_game_and_every_page_fits(tmp_path, errors, seed):
    rng = Random(seed)
    state = deal(rng.sample(list(Role), (4, 4, 2)[seed]), 4, rng, open_hands=seed % 2 == 0)
    async with opened(tmp_path / "games.db", settles=False) as game:
        await game.begin_at(state, users=USERS[:2] * 2 if seed == 1 else USERS, hints=False)
        await as_sent(welcome_page(await game.table()))
        for _ in range(2000):
            if (table := await game.table()).status != "playing":
                break
            user = table.players[rng.choice(table.waits).seat].user
            await tap(game, rng, user, rng.choice([await as_sent(page) for page in await game.pages(user)]))
            if (await game.table()).turn > table.turn:
                await look_at_everything(game, user)
        assert table.status == "finished"
        await as_sent((await game.pages(ONLOOKER))[0])
        await look_at_everything(game, ONLOOKER)


def crowded(role, **rest):
    """Four full hands of long names in one city, six stations, and four colors of cubes."""
    here, *names = LONGEST
    others = [
        each
        for each in ("Quarantine Specialist", "Contingency Planner", "Researcher", "Dispatcher")
        if each != role
    ]
    hands = [
        [here, *names[:6]],
        [*names[6:8], *(CARD_NAMES[card] for card in EVENTS)],
        names[8:15],
        names[15:22],
    ]
    seats = [player(each, here, hand) for each, hand in zip([role, *others], hands, strict=False)]
    cubes = {city: dict.fromkeys(COLOR_NAMES, 1) for city in LONGEST[:22]}
    return position(*seats, cubes=cubes, outbreaks=7, deck_size=4, infection_discard=LONGEST[:40], **rest)


@pytest.mark.parametrize("role", ["Dispatcher", "Operations Expert", "Researcher"])
@pytest.mark.parametrize("alone", [False, True])
async def test_the_most_crowded_table_fits(tmp_path, role, alone):
    stations = LONGEST[:6] if role == "Operations Expert" else LONGEST[1:7]
    users = [USERS[0]] * 4 if alone else USERS
    async with opened(tmp_path / "games.db", settles=False) as game:
        await game.begin_at(
            crowded(role, stations=stations, open_hands=not alone), users, advice="by-invitation", hints=False
        )
        await game.submit(USERS[0], requests.StateGoal("`" * GOAL_LIMIT))
        await game.submit(USERS[0], requests.InviteAdvice())
        await game.submit(USERS[0], requests.Play((moves.Treat(0),)))
        flights = tuple(moves.DirectFlight(0, c(name)) for name in LONGEST[1:4])
        for seat in () if alone else range(1, 4):
            await game.submit(USERS[seat], requests.Suggest(flights))
        for card in LONGEST[9:16]:
            await game.submit(users[2], requests.Offer(c(card), 1))
        await game.submit(users[1], requests.Play((moves.Airlift(1, 2, c(LONGEST[1])),)))

        for user in set(users):
            await look_at_everything(game, user)
            for page in await game.pages(user):
                for control in (await as_sent(page)).controls:
                    if control.get("label", "").endswith("…") or control.get("label") == "Tell the table":
                        reply = (await game.send(user, control["custom_id"])).reply
                        assert not isinstance(reply.page, Page) or await as_sent(reply.page)
        table = await as_sent((await game.pages(USERS[0]))[0])
        assert {"End turn", "My hand"} <= {control.get("label") for control in table.controls}
        await as_sent(await travel.go(game.context(USERS[0]), 0, c("Lima")))
        await as_sent(await board.show_odds(game.context(USERS[0])))
        await as_sent(
            await plans.try_plan(game.context(USERS[0]), ", ".join(f"fly to {city}" for city in LONGEST[1:9]))
        )


def offered_cards(message, verb):
    menus = [each for each in message.controls if "options" in each and f":{verb}:" in each["custom_id"]]
    return [option["label"].split(" ", 1)[1] for menu in menus for option in menu["options"]]


async def test_a_person_with_four_full_hands_can_tell_offer_and_take_back_every_card(tmp_path):
    names, roles = LONGEST[:26], ("Quarantine Specialist", "Contingency Planner", "Researcher", "Dispatcher")
    cards = [*names, "One Quiet Night", "Resilient Population"]
    seats = [player(role, hand=cards[n::4]) for n, role in enumerate(roles)]
    user = USERS[0]
    async with opened(tmp_path / "games.db", settles=False) as game:
        await game.begin_at(position(*seats, open_hands=False), [user] * 4)
        assert sorted(offered_cards(await as_sent(tell_page(await game.table(), user)), "tell")) == sorted(
            cards
        )
        for n, name in enumerate(names):
            await game.submit(user, requests.Offer(c(name), 0 if n % 4 else 1))
        await game.submit(user, requests.Pass("turn"))
        ahead = await as_sent(ahead_page(await game.table(), user))
        assert (
            sorted(offered_cards(ahead, "offer")) == sorted(offered_cards(ahead, "unoffer")) == sorted(names)
        )


async def test_go_to_says_when_it_is_cut_and_the_far_menus_have_every_city(tmp_path):
    stations = ["Atlanta", "Istanbul", "Hong Kong", "Bogotá"]
    async with opened(tmp_path / "games.db", settles=False) as game:
        await game.begin_at(position(stations=stations))
        menu = (await as_sent((await game.pages(USERS[0]))[0])).controls[0]
        assert (menu["placeholder"], len(menu["options"])) == ("Go to… (the nearest 25, no card needed)", 25)
        far = await as_sent(await travel.go(game.context(USERS[0])))
        assert sorted(offered_cards(far, "go")) == sorted(set(CITY_NAMES) - {"Atlanta"})


async def test_an_endless_turn_and_the_longest_chain_of_outbreaks_fit(tmp_path):
    blacks = ["Istanbul", "Baghdad", "Cairo", "Karachi", "Tehran", "Delhi", "Riyadh"]
    roles = player("Operations Expert", hand=["Airlift"]), player("Contingency Planner")
    async with opened(tmp_path / "games.db", settles=False) as game:
        await game.begin_at(position(*roles, cubes=dict.fromkeys(blacks, 3), infections=["Baghdad"]))
        for _ in range(80):
            await game.submit(USERS[0], requests.Play((moves.Drive(0, c("Miami")),)))
            await game.submit(USERS[0], requests.Undo())
        await game.submit(USERS[0], requests.EndTurn(confirmed=True))
        assert len([await as_sent(page) for page in await game.pages(USERS[0])]) == 3
        await game.submit(USERS[0], requests.Pass())
        assert "is lost" in (await as_sent((await game.pages(ONLOOKER))[0])).content
        parts = [await as_sent(await read_log(game.context(USERS[0]), 1, part)) for part in range(2)]
        assert "Taken back: The Operations Expert drove to Miami. (×80)" in parts[0].text

        busy = replace(await game.table(), status="playing")
        listed = (await as_sent(games_page([busy] * 200, USERS[0]))).text
        assert f"and {200 - listed.count('https:')} more" in listed


@of_the_wording
async def test_the_help_and_every_topic_fit():
    for page in (help_page(), *(topic_page(topic, rulebook.TOPICS[:5]) for topic in rulebook.TOPICS)):
        assert (await as_sent(page)).text
