"""The demo, as its own process, in a real browser."""

import re
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.browser import CHROMIUM, QUIET

PATIENCE = 300_000
SEEDED = (
    "import random, bot.cli, bot.cli.demo, bot.service; bot.service.SystemRandom = lambda: random.Random(0); "
    f"bot.cli.demo.PATIENCE = {PATIENCE / 1000}; bot.cli.app()"
)
"""The command line, with the same deals every time."""
WATCH_CLICKS = """
const send = window.fetch;
window.fetch = (path, options) => {
    const answer = send(path, options);
    if (path === "/api/action" && JSON.parse(options.body).kind === "click")
        window.taken = answer.then(response => response.clone().json()).then(receipt => !receipt.rejected);
    return answer;
};
"""
"""The preview sends a click at once or never, so `taken` needs no time limit."""

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="no Chromium on the PATH")


def attempts():
    deadline = time.monotonic() + PATIENCE / 1000
    while time.monotonic() < deadline:
        yield
    pytest.fail("The preview takes no input")


class Demo:
    def __init__(self, page, table):
        self.page, self.channel, self.table = page, page.get_by_role("log"), table

    def settle(self):
        """The preview ignores input while it is busy, as it is just after loading."""
        expect(self.page.locator(".component-button").first).to_be_attached()
        expect(self.page.locator(".component-button[aria-disabled=true]")).to_have_count(0)

    def tap(self, label):
        """The preview drops or rejects a click that meets a redraw. One that it took is not repeated."""
        for _ in attempts():
            self.settle()
            self.page.evaluate("window.taken = false")
            self.channel.get_by_role("button", name=label, exact=True).last.click()
            if self.page.evaluate("window.taken"):
                return

    def choose(self, menu, option):
        choice = self.channel.get_by_role("option", name=option).first
        for _ in attempts():  # The preview closes a menu when it redraws a message that has just come.
            self.settle()
            self.channel.get_by_role("combobox", name=menu).last.click()
            self.page.wait_for_timeout(500)
            self.settle()
            if choice.is_visible():
                break
        choice.click()
        while self.channel.get_by_text("Wait for the current action").count() and choice.is_visible():
            self.settle()
            choice.click()

    def shows(self, text):
        expect(self.channel).to_contain_text(text)

    def become(self, name):
        self.page.get_by_label("Viewing as").select_option(label=name)
        self.settle()


@pytest.fixture
def demo(tmp_path):
    command = [sys.executable, "-c", SEEDED, "demo"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=tmp_path) as process:
        try:
            table = process.stdout.readline().removeprefix("Open ").strip()
            url = next(line for line in process.stdout if "simulated Discord" in line).split()[-1]
            assert url.startswith(("http://127.0.0.1:", "http://localhost:"))
            with sync_playwright() as playwright:
                page = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET).new_page()
                page.set_default_timeout(PATIENCE)
                expect.set_options(timeout=PATIENCE)
                page.add_init_script(WATCH_CLICKS)
                page.goto(url)
                yield Demo(page, table)
        finally:
            process.terminate()
    assert process.returncode == 0
    assert not list(tmp_path.iterdir())


def test_two_people_begin_a_private_game_and_one_of_them_moves(demo):
    demo.choose("Change a setting", "Private hands")
    demo.shows("Private hands · Dealt roles")
    demo.become("player-2")
    demo.tap("Join")
    demo.shows("Seat 2: @player-2")
    demo.tap("Begin")
    demo.shows("your turn as the")
    board = demo.channel.get_by_role("img", name=re.compile("^The board")).last
    board.scroll_into_view_if_needed()
    expect(board).to_have_js_property("naturalWidth", 1400)

    demo.become(re.search(r"@(player-\d), your turn", demo.channel.inner_text())[1])
    demo.choose("Go to", "Chicago")
    expect(board).to_have_attribute("alt", re.compile("3 actions left"))
    demo.shows("drove to Chicago")
    demo.tap("My hand")
    demo.shows("Tell the table")
    demo.tap("End turn")
    demo.shows("Unused actions are lost")
    demo.tap("End turn anyway")
    demo.shows("Turn 2 ·")


def test_the_same_entry_of_a_menu_works_twice(demo):
    demo.tap("Extra seat")
    demo.shows("Seat 2: @player-1")
    demo.tap("Begin")
    demo.shows("your turn as the")
    for _ in range(2):
        with demo.page.expect_request(lambda request: '"kind":"select"' in (request.post_data or "")):
            demo.choose("More", "Board as text")
        demo.shows("Research stations: Atlanta.")


def test_a_phones_screen_holds_what_a_turn_needs_and_its_lowest_menu_opens(demo):
    demo.page.set_viewport_size({"width": 390, "height": 844})
    for seat in (2, 3, 4):
        demo.tap("Extra seat")
        demo.shows(f"Seat {seat}: @player-1")
    demo.tap("Begin")
    demo.shows("your turn as the")
    board = demo.channel.get_by_role("img", name=re.compile("^The board")).last
    board.scroll_into_view_if_needed()
    expect(board).to_have_js_property("naturalWidth", 1400)
    board.evaluate("picture => picture.scrollIntoView({block: 'end'})")
    welcome = re.compile("First-game guide|Reference card")  # These stand on the message above the table.
    buttons = demo.channel.locator(".component-button", has_not_text=welcome)
    controls = demo.channel.get_by_role("combobox").all() + buttons.all()
    for part in (board, *controls):  # The picture says whose turn it is, and marks their cards.
        expect(part).to_be_in_viewport(ratio=0.9)
    asked = demo.channel.get_by_text("your turn as the").last
    asked.evaluate("line => line.scrollIntoView({block: 'start'})")
    for part in (asked, demo.channel.locator(".embed-description").last, *controls):
        expect(part).to_be_in_viewport(ratio=0.9)

    demo.tap("Fly or go far…")
    demo.shows("Where to?")
    demo.choose("♦️ red", "Tokyo")
    expect(demo.channel).to_contain_text(re.compile("Which way|Tokyo[.,]"))


def test_a_newcomer_on_a_phone_sees_the_guide_with_the_control_that_it_names(demo):
    demo.page.set_viewport_size({"width": 390, "height": 844})
    demo.tap("Learn to play")
    demo.shows("You are the Scientist")
    demo.choose("Go to", "Miami")
    demo.shows("1 of 8 learned")
    expect(demo.channel.get_by_text("one more would spill over")).to_be_in_viewport()
    expect(demo.channel.get_by_role("button", name="Treat")).to_be_in_viewport()


def test_the_first_link_is_the_web_table_whose_players_can_be_switched_beside_the_same_game(demo):
    web = demo.page.context.browser.new_page()
    web.set_default_timeout(PATIENCE)
    web.goto(demo.table)
    expect(web.get_by_role("button", name="player-1")).to_have_attribute("aria-current", "true")
    web.get_by_role("button", name="player-2").click()
    expect(web.get_by_role("button", name="player-2")).to_have_attribute("aria-current", "true")
    web.get_by_role("button", name="Join", exact=True).click()
    expect(web.locator("#sheet")).to_contain_text("Seat 2: player-2")
    demo.page.get_by_role("button", name="Refresh preview").click()
    demo.shows("Seat 2: @player-2")
    demo.tap("Begin")
    expect(web.locator("#top")).to_contain_text("Turn 1")
