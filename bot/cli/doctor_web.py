"""What `pandemic-bot doctor` knows of the web table's settings."""

import errno
import socket
from collections.abc import Iterator
from urllib.parse import urlsplit

from bot.cli.finding import Finding
from bot.config import Settings, is_loopback


def examine_web(settings: Settings) -> Iterator[Finding]:
    url, host, port = settings.web_url, settings.web_host, settings.listening_port
    if url is None:
        yield Finding("ok", "The web table is off. PANDEMIC_WEB_URL turns it on.")
        return
    public = urlsplit(url)
    local = is_loopback(public.hostname or "")
    if public.scheme == "https":
        yield Finding("ok", f"The web table needs a proxy that forwards {url} to {host}, port {port}.")
    elif is_loopback(host) and not local:
        yield Finding("FIX", f"Nobody can reach {url} on loopback. Set PANDEMIC_WEB_HOST=0.0.0.0.")
    elif port != (public.port or 80):
        yield Finding("?", f"PANDEMIC_WEB_PORT is not the port of {url}, so something must forward it.")
    else:
        who = "this computer" if local else "your own network, which can read its traffic"
        yield Finding("ok", f"The web table is at {url}, only for {who}.")
    yield from _port(host, port)


def _port(host: str, port: int) -> Iterator[Finding]:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            yield Finding("?", f"Port {port} is in use. Unless that is this bot, choose another.")
        else:
            yield Finding(
                "FIX",
                f"The bot cannot listen there: {error.strerror}. "
                "Change PANDEMIC_WEB_HOST or PANDEMIC_WEB_PORT.",
            )
