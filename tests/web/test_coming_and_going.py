"""Signing in, the list of games and signing out, in Chromium."""

import pytest
from playwright.async_api import expect

from benchmarks.browser import CHROMIUM
from tests.bot.features.table import ANA, BEN
from tests.positions import position
from tests.web.browser import browsing

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="no Chromium on the PATH")


async def test_a_link_signs_in_once_and_signing_out_closes_the_other_tab(web):
    await web.game.begin_at(position())
    await web.game.elsewhere().begin_at(position(), users=(BEN, ANA))
    path = await web.path()
    link = f"{web.url}/sign-in?to={path}#{await web.service.sign_ins.issue(ANA, 'link')}"
    async with browsing(web) as open_as:
        tab = await open_as(BEN)
        page, asked = tab.page, []
        await page.context.clear_cookies()
        page.on("request", lambda request: asked.append(request.url))
        await page.reload()
        await tab.shows("press “Sign in”", "main")
        await tab.check_accessible()
        await page.goto(link)
        await expect(page.locator(".hand.own")).to_contain_text("Ana")
        assert (page.url, await page.evaluate("document.cookie")) == (web.url + path, "")
        assert all(url.startswith(web.url) and link[-20:] not in url for url in asked)

        other = await page.context.new_page()
        await other.goto(web.url + path)
        await page.get_by_role("link", name="Your games").click()
        await expect(page.get_by_role("listitem").first).to_contain_text("your turn")
        await tab.check_accessible()
        await page.get_by_role("button", name="Sign out", exact=True).click()
        await expect(other.locator("main")).to_contain_text("press “Sign in”")
        await page.goto(link)
        await tab.shows("used up", "main")
