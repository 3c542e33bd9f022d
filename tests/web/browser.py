"""A game's page in real Chromium, on a phone with touch or on a desktop."""

from contextlib import asynccontextmanager

from axe_playwright_python.async_playwright import Axe
from playwright.async_api import async_playwright, expect

from benchmarks.browser import CHROMIUM, QUIET
from engine.world import CITY_NAMES

PATIENCE = 120_000
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}


class Tab:
    def __init__(self, page, touch):
        self.page, self.touch, self.errors = page, touch, []
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("console", lambda line: "Content Security" in line.text and self.errors.append(line.text))

    def city(self, name):
        return self.page.locator(f"#city-{CITY_NAMES.index(name)}")

    def button(self, name):
        return self.page.locator("#sheet, #top, .notices").get_by_role("button", name=name).first

    def card(self, name):
        return self.page.locator("#hands").get_by_role("button", name=name)

    async def touch_on(self, target):
        await (target.tap() if self.touch else target.click())

    async def tap(self, target):
        """A button's name or a locator, whose tap goes to the server. It returns once the answer is shown."""
        async with self.page.expect_response(lambda response: "/tap" in response.url):
            await self.touch_on(self.button(target) if isinstance(target, str) else target)
        await self.settled()

    async def tap_city(self, name):
        """It may be out of view, and a finger must hit its middle."""
        if not await self.is_in_view(name):
            await self.touch_on(self.page.get_by_role("button", name="The whole map"))
        await self.tap(self.city(name).locator(".mark").first)

    async def choose(self, menu, option):
        await self.touch_on(self.button(menu))
        await self.tap(self.page.locator(":popover-open").get_by_role("button", name=option).first)

    async def is_in_view(self, name):
        city, chart = await self.city(name).bounding_box(), await self.page.locator("#chart").bounding_box()
        x, y = city["x"] + city["width"] / 2 - chart["x"], city["y"] + city["height"] / 2 - chart["y"]
        return 0 < x < chart["width"] and 0 < y < chart["height"]

    async def settled(self):
        await expect(self.page.locator("#table")).not_to_have_attribute("aria-busy", "true")

    async def shows(self, text, part="#table"):
        await expect(self.page.locator(part)).to_contain_text(text)

    async def check_accessible(self):
        found = (await Axe().run(self.page)).response["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert not [(each["id"], [node["html"] for node in each["nodes"]][:3]) for each in serious]


@asynccontextmanager
async def browsing(web):
    """Gives `await open_as(user, PHONE)`. No page may have had an error."""
    expect.set_options(timeout=PATIENCE)
    tabs = []

    async def open_as(user, device=PHONE, **more):
        context = await browser.new_context(**{"reduced_motion": "reduce"} | device | more)
        await context.add_cookies([await web.cookie(user)])
        tabs.append(tab := Tab(await context.new_page(), "has_touch" in device))
        async with tab.page.expect_response(lambda response: "/live" in response.url):
            await tab.page.goto(web.url + await web.path())
        return tab

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield open_as
        await browser.close()
    assert not [error for tab in tabs for error in tab.errors]
