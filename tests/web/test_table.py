"""Playing on a game's page, in Chromium."""

from random import Random

import pytest
from playwright.async_api import expect

from benchmarks.browser import CHROMIUM
from bot.features.guide.starting import learn
from bot.features.table.seat import show_hand
from bot.host import requests
from bot.host.lobby import NewLobby
from bot.host.options import Options
from bot.host.player import Player
from engine import moves
from tests.bot.features.table import ANA, BEN, CLEO, ONLOOKER, labels
from tests.positions import c, player, position
from tests.simulated import dealing
from tests.web.browser import DESKTOP, PHONE, browsing

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="no Chromium on the PATH")
BOTH_SIZES = pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
CUBES = {"Paris": 2, "Milan": 3, "Madrid": 1, "Lagos": 3}


@pytest.fixture
async def open_as(web):
    async with browsing(web) as open_as:
        yield open_as


def in_paris(*hand, role="Scientist", **more):
    teammate = player("Medic", "Cairo", ["Miami", "Delhi"])
    return position(player(role, "Paris", hand), teammate, cubes=CUBES, **more)


async def pawn_of(web, seat=0):
    return (await web.game.state()).pawns[seat]


@BOTH_SIZES
async def test_a_turn_by_tapping_the_map(web, open_as, device):
    await web.game.begin_at(in_paris("Tokyo"))
    ana = await open_as(ANA, device)
    await expect(ana.city("Istanbul").locator(".cost")).to_have_text("2")
    await expect(ana.city("Tokyo").locator(".cost.spends")).to_have_text("1")
    await ana.tap_city("Milan")
    await ana.tap_city("Milan")
    state = await web.game.state()
    assert (state.pawns[0], state.count(c("Milan"), 0), state.actions_left) == (c("Milan"), 2, 2)
    await ana.tap("Undo")
    await expect(ana.city("Milan").locator(".cubes")).to_have_text("3")

    await ana.tap_city("Tokyo")
    assert await pawn_of(web) == c("Milan")  # The card is spent only by a choice that names it.
    await ana.tap("spends Tokyo")
    assert await pawn_of(web) == c("Tokyo")
    await ana.tap("End turn")
    await ana.tap("End turn anyway")
    await ana.shows("Medic", "h1")


async def test_a_flight_and_what_follows_it_are_one_choice(web, open_as):
    await web.game.begin_at(position(player("Scientist", "Tokyo", ["Lagos"]), player("Medic"), cubes=CUBES))
    ana = await open_as(ANA)
    await ana.tap_city("Lagos")
    await ana.tap("fly and treat ×3 · 4 actions, spends Lagos")
    await expect(ana.city("Lagos").locator(".cubes")).to_have_count(0)


async def test_all_that_a_decision_needs_is_in_view_on_a_phone(web, open_as):
    hands = [["Essen", "Lima", "Cairo", "Tokyo", "Johannesburg", "Airlift", "Government Grant"]]
    hands += [["St. Petersburg", "Buenos Aires", "Ho Chi Minh City", "Delhi"], ["Lagos"], ["Seoul", "Osaka"]]
    roles = ["Quarantine Specialist", "Medic", "Scientist", "Researcher"]
    seats = (player(role, "Paris", hand) for role, hand in zip(roles, hands, strict=True))
    await web.game.begin_at(position(*seats, cubes=CUBES))
    ana = await open_as(ANA)
    parts = [
        ana.page.locator(".tracks"),
        ana.page.locator(".words"),
        ana.button("Treat"),
        ana.button("End turn"),
    ]
    for part in [*parts, *(ana.card(card) for hand in hands for card in hand)]:
        await expect(part).to_be_in_viewport(ratio=0.99)
    assert (await ana.page.locator("#chart").bounding_box())["height"] > 280
    assert all([await ana.is_in_view(city) for city in ("Paris", "London", "Algiers", "Milan")])
    assert await ana.page.evaluate("document.documentElement.scrollWidth") == 360


NAMES = """() => [...document.querySelectorAll('.name')].filter(name => name.style.visibility != 'hidden')
    .map(name => name.getBoundingClientRect().toJSON())"""


async def test_pinching_and_panning_keep_names_legible_and_make_no_move(web, open_as):
    await web.game.begin_at(in_paris())
    ana = await open_as(ANA)
    screen, decision = await ana.page.context.new_cdp_session(ana.page), (await web.game.table()).decision

    async def fingers(*stages):
        for n, stage in enumerate([*stages, ()]):
            kind = "touchEnd" if not stage else "touchMove" if n else "touchStart"
            points = [{"x": x, "y": y} for x, y in stage]
            await screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    async def view():
        return await ana.page.evaluate("(({a, e}) => [a, e])(world.transform.baseVal.consolidate().matrix)")

    scales = [(await view())[0]]
    for gaps in ((150, 100, 60, 30), (30, 60, 100, 150), (30, 60, 100, 150)):
        await fingers(*([(180 - gap, 250), (180 + gap, 250)] for gap in gaps))
        scales.append((await view())[0])
        names = await ana.page.evaluate(NAMES)
        heights = {round(name["height"]) for name in names}
        assert len(names) > 20 and 13 <= min(heights) <= max(heights) < 32  # 11 pixels of type or more.
    assert scales[1] < scales[0] < scales[2] < scales[3]
    left = (await view())[1]
    await fingers([(200, 250)], [(160, 250)], [(100, 250)])
    assert (await view())[1] < left
    assert (await web.game.table()).decision == decision


async def test_own_city_and_cards_show_their_uses(web, open_as):
    await web.game.begin_at(in_paris("Paris", "Tokyo"))
    ana = await open_as(ANA)
    await ana.tap_city("Paris")
    await expect(ana.page.locator(".aside .controls button")).to_contain_text(["Treat", "Build"])
    await ana.tap(ana.card("Tokyo"))
    await expect(ana.city("Tokyo").locator(".spot")).to_be_in_viewport()
    await ana.check_accessible()
    await ana.tap("Fly to Tokyo")
    assert await pawn_of(web) == c("Tokyo")


async def test_events_are_aimed_on_the_map(web, open_as):
    await web.game.begin_at(in_paris("Airlift", "Government Grant"))
    ana = await open_as(ANA)
    await ana.tap(ana.card("Government Grant"))
    await ana.tap("Play Government Grant")
    await expect(ana.city("Atlanta")).to_have_attribute("aria-disabled", "true")
    await ana.tap_city("Lima")
    await ana.tap("Play Airlift")
    await ana.tap_city("Sydney")
    state = await web.game.state()
    assert (state.has_station(c("Lima")), state.pawns[0], state.actions_left) == (True, c("Sydney"), 4)


@BOTH_SIZES
async def test_a_forecast_is_ordered_by_dragging_and_by_keys(web, open_as, device):
    top = ["Milan", "Lagos", "Lima", "Tokyo", "Cairo", "Essen"]
    await web.game.begin_at(in_paris("Forecast", infections=top))
    ana = await open_as(ANA, device)
    await ana.tap("Play Forecast")
    await ana.check_accessible()
    cards = ana.page.locator(".ordering > li")
    start, end = await cards.nth(0).bounding_box(), await cards.nth(5).bounding_box()
    await ana.page.mouse.move(start["x"] + 80, start["y"] + 10)
    await ana.page.mouse.down()
    while "Milan" not in await cards.nth(5).text_content():  # The library looks at the pointer on a timer.
        await ana.page.mouse.move(end["x"] + 80, end["y"] + end["height"] - 3, steps=5)
    await ana.page.mouse.up()
    await cards.filter(has_text="Lagos").press("ArrowDown")
    await cards.filter(has_text="Lagos").press("ArrowDown")
    await ana.touch_on(ana.button("Draw Essen earlier"))
    await ana.tap("Put back")
    order = ["Lima", "Tokyo", "Lagos", "Essen", "Cairo", "Milan"]
    assert list((await web.game.state()).infection_deck[:6]) == list(map(c, order))


async def test_a_turn_by_keyboard_alone(web, open_as):
    await web.game.begin_at(in_paris())
    ana = await open_as(ANA, DESKTOP)
    focused = ana.page.locator(":focus")

    async def tab_to(name):
        for _ in range(60):
            await ana.page.keyboard.press("Tab")
            if await focused.count() and name in (await focused.aria_snapshot()).splitlines()[0]:
                return
        pytest.fail(f"Tab does not reach {name}")

    async def enter():
        async with ana.page.expect_response(lambda response: "/tap" in response.url):
            await ana.page.keyboard.press("Enter")
        await ana.settled()

    await tab_to("Paris. Here: 2 blue cubes and the Scientist.")
    await ana.page.keyboard.press("ArrowRight")
    await expect(focused).to_have_accessible_name(
        "Milan. Here: 3 blue cubes. It breaks out if it is drawn. Go there: 1 action, no card."
    )
    for _ in range(4):
        await enter()
    await tab_to("End turn")
    await enter()
    state = await web.game.state()
    assert (state.pawns[0], state.active) == (c("Milan"), 1)


async def test_plans_are_drawn_on_the_map(web, open_as):
    await web.game.begin_at(in_paris(), hints=True)
    ana, ben = await open_as(ANA), await open_as(BEN, DESKTOP)
    await ben.tap("Suggest a plan")
    await ben.tap_city("Milan")
    await expect(ben.page.locator(".trail")).to_have_count(1)
    assert await pawn_of(web) == c("Paris")
    await ben.tap("Suggest this plan")
    await expect(ana.page.locator(".goal")).to_have_text(["💡"])

    await ben.tap("Prepare my turn")
    await ben.tap_city("Baghdad")
    await ben.tap("Keep it")
    await expect(ben.page.locator(".goal")).to_have_text(["💡", "📝"])
    await ana.tap("Hint")
    await expect(ana.page.locator(".goal").first).to_have_text("1")
    await ana.check_accessible()
    await ana.tap("Back to the game")
    await expect(ana.page.locator(".goal")).to_have_text(["💡"])
    await ana.page.locator("#sheet").focus()
    await web.game.end_turn(ANA)
    await ana.shows("Ben, your turn", ".words")


async def test_the_odds_are_a_layer_that_stays(web, open_as):
    await web.game.begin_at(in_paris())
    ana = await open_as(ANA)
    await ana.touch_on(ana.button("Odds"))
    await ana.tap_city("Milan")
    await expect(ana.city("Milan").locator(".chance")).to_have_text("4%")
    await ana.touch_on(ana.button("Odds"))
    await expect(ana.page.locator(".chance")).to_have_count(0)


async def test_the_slider_steps_back_while_the_game_goes_on(web, open_as):
    await web.game.begin_at(in_paris("Tokyo", open_hands=False))
    await web.game.submit(ANA, requests.Play((moves.Drive(0, c("Milan")),)))
    await web.game.end_turn(ANA)
    ben = await open_as(BEN)
    await ben.tap("Turn 2")
    await ben.page.get_by_role("slider").press("ArrowLeft")
    await ben.shows("drove to", "#sheet")
    await expect(ben.city("Paris")).to_have_accessible_name("Paris. Here: 2 blue cubes and the Scientist.")
    await expect(ben.card("Tokyo")).to_have_count(0)
    await ben.check_accessible()
    await web.game.submit(BEN, requests.Play((moves.Drive(1, c("Baghdad")),)))
    await ben.tap("The game has moved on")
    await expect(ben.city("Baghdad")).to_have_accessible_name("Baghdad. Here: the Medic.")


@pytest.mark.parametrize(("motion", "animated"), [("no-preference", True), ("reduce", False)])
async def test_a_move_in_discord_shows_at_once(web, open_as, motion, animated):
    await web.game.begin_at(in_paris(infections=["Milan", "Lima"]))
    onlooker = await open_as(ONLOOKER, reduced_motion=motion)
    await expect(onlooker.page.locator(".city")).to_have_count(0)  # The deal is new to them.
    await onlooker.tap("Show it anyway")
    await web.game.end_turn(ANA)
    for mark in (onlooker.city("Milan").locator(".burst"), onlooker.city("Lima").locator(".new")):
        await expect(mark).to_have_css("animation-name", "strike" if animated else "none")
    await expect(onlooker.button("End turn")).to_have_count(0)


async def test_a_restart_in_mid_turn_and_a_lost_signal(web, open_as):
    await web.game.begin_at(in_paris())
    ana, ben = await open_as(ANA), await open_as(BEN)
    await ana.tap_city("Milan")
    await ben.page.context.set_offline(True)
    await web.restart()
    await ben.shows("Reconnecting", "#offline:visible")
    await ana.tap_city("Istanbul")
    assert await pawn_of(web) == c("Istanbul")
    await ben.page.context.set_offline(False)
    await ben.shows("2 actions left", "h1")
    await expect(ben.page.locator("#offline")).to_be_hidden()


async def test_from_the_lobby_through_a_goal_consent_and_table_talk(web, open_as):
    await web.game.run(ANA, NewLobby(Options(advice="by-invitation"), [Player(ANA)]))
    ana, ben = await open_as(ANA), await open_as(BEN, DESKTOP, color_scheme="dark")
    await ben.tap("Join")
    await ana.choose("Change a setting", "Heroic")
    await ben.shows("Heroic", ".box")
    await ana.check_accessible()
    with dealing(in_paris(role="Dispatcher")):
        await ana.tap("Begin")
    await ana.tap("State your goal")
    await ana.page.get_by_role("textbox").fill(goal := f"<b>Save</b> <@{BEN}> [it](http://a.b)")
    await ana.tap("Done")
    await ben.shows(goal, ".words code")
    await ana.tap("Move the Medic to")
    await ana.tap_city("Baghdad")
    await ana.tap("Send the request")
    await ben.shows("Baghdad", ".words")
    await ben.check_accessible()
    await ben.tap("Yes")
    assert await pawn_of(web, 1) == c("Baghdad")
    await ben.choose("More", "Table talk")
    await ben.check_accessible()


async def test_the_guide_points_to_the_controls(web, open_as):
    await web.game.run(ANA, learn)
    ana = await open_as(ANA, color_scheme="dark")
    await ana.shows("Guide", ".box")
    await ana.check_accessible()
    menu, city = await ana.page.locator(".box p", has_text="👉").locator("strong").all_text_contents()
    await ana.choose(menu, city.strip())
    assert await pawn_of(web) == c(city.strip())


ONWARD = """() => [...document.querySelectorAll('.city[data-press], #sheet .row > [data-press]')]
    .map(each => each.dataset.press).filter(id => /:(do|end|pass|answer|send|pay):/.test(id))"""


async def play_on(tab, rng):
    """One tap that moves the game on, if the page has any."""
    page = tab.page
    if await page.locator(".home form[data-most]").count():
        await tab.touch_on(tab.button("Discard"))
        await tab.touch_on(page.get_by_role("checkbox").first)
        await tab.tap("Done")
    elif controls := await page.evaluate(ONWARD):
        target = page.locator(f'[data-press="{rng.choice(controls[-3:])}"]:visible').last
        if await target.locator(".mark").count():
            await tab.touch_on(page.get_by_role("button", name="The whole map"))
            target = target.locator(".mark").first
        await tab.tap(target)
    elif await page.locator(".aside").count():
        await tab.tap("Back to the game")


@pytest.mark.parametrize("hands", ["open", "private"])
async def test_a_whole_game_in_two_browsers_and_discord(web, open_as, hands):
    game, rng = web.game, Random(1)
    seats = [Player(user) for user in (ANA, BEN, CLEO)]
    await game.run(ANA, NewLobby(Options(hands=hands, difficulty="heroic"), seats))
    tabs = {ANA: await open_as(ANA), BEN: await open_as(BEN, DESKTOP)}
    await tabs[BEN].tap("Begin")
    while (table := await game.table()).status == "playing":
        user = next(table.person(wait) for wait in table.waits if wait.kind.blocks)
        if user in tabs:
            for tab in tabs.values():
                await expect(tab.page.locator("#sheet")).to_have_attribute(
                    "data-decision", str(table.decision)
                )
            await play_on(tabs[user], rng)
            continue
        page = await game.run(CLEO, show_hand)
        for label in ("Discard", "Pass", "End turn", "End turn anyway"):
            if any(each.startswith(label) for each in labels(page)):
                many = label == "Discard" and any("cards…" in each for each in labels(page))
                page = await (game.choose(CLEO, page, label, "") if many else game.press(CLEO, page, label))
    ana = tabs[ANA]
    await ana.shows("Rematch")
    await ana.check_accessible()
    await ana.tap("Review")
    await expect(ana.page.locator("#sheet img")).to_be_visible()
    await ana.tap("Step through")
    await ana.page.get_by_role("slider").press("End")
    await ana.shows("The end of the game")
    async with tabs[BEN].page.expect_navigation():
        await tabs[BEN].touch_on(tabs[BEN].button("Rematch"))
    assert tabs[BEN].page.url.endswith(await web.path()) and (await game.table()).id != table.id


async def test_ticked_cards_outlive_news(web, open_as):
    await web.game.begin_at(in_paris("Lima", "Tokyo", "Essen", "Milan", "Osaka", "Seoul", "Cairo"))
    await web.game.end_turn(ANA)
    ana = await open_as(ANA)
    await ana.touch_on(ana.button("Discard 2 cards"))
    await ana.page.get_by_role("checkbox", name="Lima").check()
    await web.game.submit(BEN, requests.Leave())
    await ana.shows("vacant", "#hands")
    await ana.page.get_by_role("checkbox", name="Tokyo").check()
    await ana.tap("Done")
    assert (await web.game.state()).player_discard == 1 << c("Lima") | 1 << c("Tokyo")


async def test_a_page_that_is_left_open_says_when_somebody_asks(web, open_as):
    await web.game.begin_at(in_paris(role="Dispatcher"))
    ben = await open_as(BEN)
    await ben.tap_city("Paris")
    await expect(ben.button("Odds")).to_be_disabled()  # This page holds the map as it is.
    await web.game.submit(ANA, requests.Play((moves.Drive(1, c("Algiers")),)))
    await ben.tap("The game has moved on")
    await ben.shows("Algiers", "#sheet")


async def test_a_forecast_fits_a_phone_on_its_side(web, open_as):
    await web.game.begin_at(in_paris("Forecast", "Lima", "Tokyo", "Essen", "Milan", "Osaka"))
    ana = await open_as(ANA, PHONE | {"viewport": {"width": 740, "height": 360}})
    await web.game.submit(ANA, requests.Play((moves.Forecast(0),)))
    await expect(ana.button("Put back")).to_be_in_viewport(ratio=1)


async def test_a_page_that_a_move_has_overtaken_says_so(web, open_as):
    await web.game.begin_at(in_paris())
    ben = await open_as(BEN)

    async def late(route):
        answer = await route.fetch()
        await web.game.submit(ANA, requests.Play((moves.Treat(0),)))
        await ben.shows("3 actions left", "h1")
        await route.fulfill(response=answer)

    await ben.page.route("**/tap", late, times=1)
    await ben.tap_city("Paris")
    await ben.tap("The game has moved on")
    await ben.shows("3 actions left", "h1")
