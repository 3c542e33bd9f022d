import logging
import subprocess
import sys
from unittest.mock import patch

import pytest
import simcord

from bot.app import create_bot
from bot.config import Settings
from engine.language import ENGLISH, catalog
from tests.simulated import OPTIONS, Room
from tests.wording import Earlier, hear

EARLIER = Earlier()
hear(EARLIER, pytest.MonkeyPatch())


def pytest_sessionstart(session):
    """Compiles the computer player if need be, once, so that no test and none of its processes must."""
    if not hasattr(session.config, "workerinput"):
        code = "from engine.advisor.player import core; core.is_compiled() or core.load()"
        subprocess.run([sys.executable, "-c", code], cwd=session.config.rootpath, check=True)


def pytest_terminal_summary(terminalreporter, exitstatus):
    if exitstatus == pytest.ExitCode.TESTS_FAILED and EARLIER.wordings:
        terminalreporter.line("Tests hear reworded messages as they were: see docs/developers/languages.md.")


@pytest.fixture
def present_wording(monkeypatch):
    hear(catalog.translations(ENGLISH), monkeypatch)


@pytest.fixture
def errors():
    """The bot logs an unexpected error and goes on, so a test fails unless it clears this list."""
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = records.append
    logging.getLogger().addHandler(handler)
    yield records
    logging.getLogger().removeHandler(handler)
    assert not records, "\n".join(map(logging.Formatter().format, records))


@pytest.fixture
def unhurried(monkeypatch):
    """Keeps real time out of a test. A loaded machine would defer an answer now and then, and since the
    virtual clock stands still, the bot would soon pause to keep under Discord's requests a second.
    """
    monkeypatch.setattr("bot.discord.inbound.responder.DEFER_AFTER", 3600)
    monkeypatch.setattr("bot.discord.outbound.rate_limit.MOST_A_SECOND", 10**6)
    monkeypatch.setattr("bot.discord.outbound.courier.TIDYING_PAUSE", 0)
    monkeypatch.setattr("bot.runtime.stopwatch.ASLEEP_AFTER", 3600)  # Or a stall would cost game time.


@pytest.fixture
def settings(tmp_path):
    return Settings(database=tmp_path / "games.db")


@pytest.fixture
async def env(settings, errors, unhurried):
    """simcord gives a test its virtual clock when it finds this among the test's fixtures."""
    env = simcord.Env(create_bot(settings), **OPTIONS)
    await env.start()
    yield env
    patch.stopall()
    await env.shutdown()
    env.raise_errors()


@pytest.fixture
async def room(env, settings):
    return Room(env, settings)
