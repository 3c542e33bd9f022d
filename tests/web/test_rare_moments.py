"""Away from the common turn, a page says what goes on, and offers what its reader can use."""

import re

import pytest

from bot.host import requests
from engine import moves
from tests.bot.features.table import ANA, BEN, ONLOOKER
from tests.positions import c, player, position
from tests.web.test_taps import control, tap

STATIONS = ["Atlanta", "Lima", "Cairo", "Tokyo", "Delhi", "Lagos"]


def in_paris(*hand, other=(), **more):
    return position(player("Scientist", "Paris", hand), player("Medic", "Cairo", other), **more)


async def page(web, user, *pressed):
    """After these controls, each a tag or an id. An onlooker has agreed to see the deal."""
    client = await web.sign_in(user)
    answer = await tap(web, client, await control(web, "anyway", (13,)))
    for each in pressed:
        answer = await tap(web, client, each if ":" in each else await control(web, each))
    return await answer.text()


def button(html, label):
    return re.search(rf'data-press="([^"]+)">[^<]*{label}', html)[1]


def city(html, name):
    found = re.search(rf'id="city-{c(name)}"[^>]*data-press="([^"]+)"', html)
    return found and found[1]


@pytest.mark.parametrize("shelved", [False, True])
async def test_only_a_player_is_offered_to_resume(web, shelved):
    await web.game.begin_at(in_paris("Lima"))
    await (web.game.wait(40 * 86400) if shelved else web.game.submit(ANA, requests.Pause()))
    ben, olga = await page(web, BEN), await page(web, ONLOOKER)
    assert "My hand" not in ben + olga and ">Resume<" not in olga and "/pandemic resume" in olga
    assert "It is your turn" in await page(web, ANA, button(ben, "Resume"))


async def test_a_seat_offer_is_told_to_whoever_is_up_and_answered_by_its_guest(web):
    await web.game.begin_at(in_paris())
    await web.game.submit(BEN, requests.Leave(ONLOOKER))
    ana, ben, olga = [await page(web, user) for user in (ANA, BEN, ONLOOKER)]
    assert "will you play the Medic?" in ana and "Take the seat" not in ana + ben
    assert "Take the offer back" in ben and "Take the offer back" not in olga
    assert "Table talk" in ben and "Table talk" not in olga
    assert "Table talk" in await page(web, ONLOOKER, button(olga, "Take the seat"))


async def test_a_roll_call_names_no_button_of_discord_s(web):
    await web.game.begin_at(in_paris(other=["Airlift"], open_hands=False), prompts="every")
    await web.game.submit(BEN, requests.DmFailed(BEN))
    await web.game.end_turn(ANA)
    assert "My hand" in (await web.game.table_page()).text
    ana = await page(web, ANA)
    assert "Waiting for Event decisions" in ana and "My hand" not in ana


async def test_an_event_out_of_turn_can_be_undone(web):
    await web.game.begin_at(in_paris(other=["Airlift"]))
    await web.game.submit(BEN, requests.Play((moves.Airlift(1, 1, c("Lima")),)))
    await page(web, BEN, button(await page(web, BEN), "Undo"))
    assert (await web.game.state()).pawns[1] == c("Cairo")


async def test_the_station_that_moves_is_chosen_on_the_map(web):
    await web.game.begin_at(in_paris("Paris", stations=STATIONS))
    asked = await page(web, ANA, "build")
    assert not city(asked, "Milan")
    await page(web, ANA, city(asked, "Cairo"))
    state = await web.game.state()
    assert state.pawns[0] == c("Paris") and not state.stations >> c("Cairo") & 1


async def test_no_city_makes_a_real_move_beside_a_draft_s_question(web):
    await web.game.begin_at(in_paris("Tokyo", "Osaka"))
    drafted = await page(web, ANA, button(await page(web, ANA), "Draft this turn"))
    asked = await page(web, ANA, city(drafted, "Tokyo"))
    assert "Which way to" in asked and not city(asked, "Milan")


async def test_a_second_rematch_leads_to_the_lobby_of_the_first(web):
    await web.game.begin_at(in_paris(deck_size=0))
    await web.game.end_turn(ANA)
    path, rematch = await web.path(), {"control": await control(web, "rematch")}
    for user in (ANA, BEN):
        answer = await (await web.sign_in(user)).post(f"{path}/tap", data=rematch)
        assert answer.headers["Location"] == await web.path() != path
