"""Takes the manual's picture of the web table from the demo: `python -m tools.make_web_picture`."""

import re
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.browser import CHROMIUM, QUIET

PICTURE = Path(__file__).parent.parent / "docs" / "players" / "web.png"
SEEDED = (
    "import random, bot.cli, bot.service; bot.service.SystemRandom = lambda: random.Random(8); bot.cli.app()"
)
PHONE = {"width": 390, "height": 800}


def shoot(url: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = browser.new_page(viewport=PHONE, device_scale_factor=1.5, reduced_motion="reduce")
        page.set_default_timeout(180_000)
        page.goto(url)
        for label, result in (("Add computer", "Seat 2"), ("Add computer", "Seat 3"), ("Begin", "outbreaks")):
            page.get_by_role("button", name=label).click()
            page.get_by_text(result).first.wait_for()
        onward = page.get_by_role("button", name=re.compile("^(Pass until|Go ahead|Yes$)"))
        while not page.locator(".cost").count():
            page.wait_for_timeout(1000)
            if onward.count():
                onward.first.click()
        page.locator(".switch").evaluate("bar => bar.remove()")
        page.wait_for_timeout(1000)
        page.screenshot(path=PICTURE)


def main() -> None:
    with subprocess.Popen([sys.executable, "-c", SEEDED, "demo"], stdout=subprocess.PIPE, text=True) as demo:
        try:
            shoot(next(found[0] for line in demo.stdout if (found := re.search(r"http://\S+", line))))
        finally:
            demo.terminate()


if __name__ == "__main__":
    main()
