"""The Caddyfile, in a real Caddy on loopback, with a certificate of its own making."""

import asyncio
import os
import shutil
import ssl
from contextlib import suppress
from pathlib import Path

import aiohttp
import pytest
from aiohttp.test_utils import unused_port

from bot.host import requests as r
from tests.bot.features.table import ANA, BEN
from tests.positions import position
from tests.web.kit import PATIENCE, served

CADDY = shutil.which("caddy")
ON_LOOPBACK_ONLY = f"""{{
    admin off
    default_bind 127.0.0.1
    auto_https disable_redirects
    local_certs
    skip_install_trust
}}
import "{Path(__file__).parents[2] / "Caddyfile"}"
"""

pytestmark = pytest.mark.skipif(CADDY is None, reason="no Caddy on the PATH")


@pytest.fixture
async def web(tmp_path, errors):
    async with served(tmp_path / "games.db", url=f"https://127.0.0.1:{unused_port()}") as web:
        (tmp_path / "Caddyfile").write_text(ON_LOOPBACK_ONLY)
        settings = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
        settings |= {"PANDEMIC_WEB_URL": web.url, "UPSTREAM": f"127.0.0.1:{web.port}"}
        caddy = await asyncio.create_subprocess_exec(
            CADDY, "run", cwd=tmp_path, env=settings | {"PATH": os.environ["PATH"]}
        )
        try:
            async with asyncio.timeout(PATIENCE):
                while not (web_trust := await trust(web.url, tmp_path)):
                    assert caddy.returncode is None
                    await asyncio.sleep(0.1)
            web.trust = web_trust
            yield web
        finally:
            with suppress(ProcessLookupError):
                caddy.kill()
            await caddy.wait()


async def trust(url, folder):
    """In Caddy's own authority, once it serves."""
    with suppress(OSError, aiohttp.ClientError):
        context = ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")
        async with aiohttp.ClientSession() as client, client.get(url, ssl=context):
            return context
    return None


async def test_signing_in_and_live_updates_work_through_it(web):
    await web.game.begin_at(position())
    connector, jar = aiohttp.TCPConnector(ssl=web.trust), aiohttp.CookieJar(unsafe=True)
    headers = {"Origin": web.url}
    async with aiohttp.ClientSession(web.url, connector=connector, cookie_jar=jar, headers=headers) as ben:
        link = {"token": await web.service.sign_ins.issue(BEN, "link"), "to": await web.path()}
        page = await ben.post("/sign-in", data=link)
        assert (page.status, page.url.path) == (200, await web.path())
        assert {"Strict-Transport-Security", "Content-Security-Policy"} <= set(page.headers)
        assert [(cookie.key, cookie["secure"]) for cookie in jar] == [("__Host-pandemic", True)]
        async with web.live(ben) as stream:
            before = await stream.next()
            await web.game.submit(ANA, r.EndTurn(True))
            assert (await stream.next()).data != before.data
            await ben.post("/sign-out")
            assert (await stream.rest())[-1].name == "closed"
