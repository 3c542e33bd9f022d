"""A player and an onlooker in Chromium, on a phone's screen. Times end with the frame that shows a move."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from playwright.async_api import Browser, Page, async_playwright

from benchmarks.browser import CHROMIUM, QUIET
from benchmarks.loopback.server import Loopback, until
from benchmarks.traffic import percentile
from benchmarks.web.visitors import Visitor, decision_on, next_control

BETWEEN_TAPS = 0.2
MOST_TRIES = 5
"""Taps for each that changes the position."""
_WATCH = """
window.shownAt = {};
window.now = () => performance.timeOrigin + performance.now();
new MutationObserver(() => {
    const decision = document.getElementById("sheet")?.dataset.decision;
    requestAnimationFrame(() => setTimeout(() => shownAt[decision] ??= now()));
}).observe(document, {subtree: true, attributeFilter: ["data-decision"]});
"""
_TAP = """control => {
    const began = now();
    const target = document.querySelector(`[data-press="${control}"]`);
    target.dispatchEvent(new MouseEvent("click", {bubbles: true}));
    return began;
}"""
_ANSWERED = "() => document.getElementById('table').ariaBusy !== 'true'"


async def _open(browser: Browser, visitor: Visitor) -> tuple[Page, int]:
    """With the bytes that came over the wire, the first update's included."""
    context = await browser.new_context(
        viewport={"width": 360, "height": 740}, is_mobile=True, has_touch=True, bypass_csp=True
    )
    await context.add_cookies([{"name": "pandemic", "value": visitor.cookie, "url": visitor.site}])
    page, sizes, updated = await context.new_page(), defaultdict[str, int](int), asyncio.Event()
    await page.add_init_script(_WATCH)
    network = await context.new_cdp_session(page)
    await network.send("Network.enable")

    def add(request: str, size: int) -> None:
        sizes[request] += size

    network.on("Network.responseReceived", lambda e: add(e["requestId"], e["response"]["encodedDataLength"]))
    network.on("Network.dataReceived", lambda e: add(e["requestId"], e["encodedDataLength"]))
    network.on("Network.loadingFinished", lambda e: sizes.update({e["requestId"]: e["encodedDataLength"]}))
    network.on("Network.eventSourceMessageReceived", lambda _: updated.set())
    if not ((answer := await page.goto(visitor.page)) and answer.ok):
        raise SystemExit(f"The page did not open: {await page.inner_text('body')}")
    await page.evaluate("document.fonts.ready")
    await asyncio.wait_for(updated.wait(), 60)
    await asyncio.sleep(1)  # Chromium reports sizes a little late.
    await network.detach()
    return page, sum(sizes.values())


async def _play(
    page: Page, sent: Callable[[], list[str]], most: int, rng: Random
) -> tuple[dict[int, float], list[int]]:
    """When each position was tapped for, and the requests to Discord of each turn without a window."""
    tapped, turns = dict[int, float](), list[int]()
    html, earlier, windows = await page.content(), len(sent()), False

    def has_moved_on() -> bool:
        """The next table is posted, and the last one put away."""
        return any(route.startswith("POST") for route in sent()[earlier:-1])

    for _ in range(MOST_TRIES * most):
        if len(tapped) >= most or not (control := next_control(html, rng)):
            break
        at, before, windows = await page.evaluate(_TAP, control), html, windows or ":pass:" in control
        await page.wait_for_function(_ANSWERED, polling=20)
        await asyncio.sleep(BETWEEN_TAPS)
        if decision_on(html := await page.content()) != decision_on(before):
            tapped[decision_on(html)] = at
        if len({re.findall(r'data-scene="(\d+)', each)[0] for each in (before, html)}) > 1:
            await until(has_moved_on)
            await asyncio.sleep(BETWEEN_TAPS)
            turns += [len(sent()) - earlier] * (not windows and ":rematch:" not in html)
            earlier, windows = len(sent()), False
    return tapped, turns


def _sent_to(discord: Loopback, channel: int) -> list[str]:
    here = f"/channels/{channel}/"
    return [each.route for each in discord.requests if each.counted and each.path.startswith(here)]


async def _delays(page: Page, tapped: dict[int, float]) -> list[float]:
    """A position that a page has skipped counts until the next that it has shown."""
    await page.wait_for_function("decision => decision in shownAt", arg=max(tapped))
    shown: dict[str, float] = await page.evaluate("shownAt")
    return [
        (min(at for number, at in shown.items() if int(number) >= decision) - began) / 1000
        for decision, began in tapped.items()
    ]


async def in_chromium(
    discord: Loopback, pairs: Sequence[tuple[Visitor, Visitor]], taps: int
) -> dict[str, float]:
    if CHROMIUM is None:
        raise SystemExit("This benchmark needs Chromium on the PATH.")
    rng, own, others, sizes, requests = Random(0), list[float](), list[float](), list[int](), list[int]()
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        for player, onlooker in pairs:
            (page, size), (other, _) = await _open(browser, player), await _open(browser, onlooker)
            tapped, turns = await _play(
                page, partial(_sent_to, discord, player.channel), taps - len(own), rng
            )
            sizes.append(size)
            own += await _delays(page, tapped)
            others += await _delays(other, tapped)
            requests += turns
            await asyncio.gather(page.context.close(), other.context.close())
            if len(own) >= taps:
                break
        await browser.close()
    return {
        "first_visit_kb": round(max(sizes) / 1000),
        "taps": len(own),
        "p50_tap_ms": percentile(own, 50),
        "p95_tap_ms": percentile(own, 95),
        "p95_viewer_ms": percentile(others, 95),
        "turns_counted": len(requests),
        "requests_per_turn": max(requests, default=0),
    }
