"""`python -m benchmarks.loopback.launch URL ARGS...` is `pandemic-bot ARGS...` on a loopback Discord."""

import sys
from importlib import import_module
from ipaddress import ip_address

from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL


def point_at(address: str) -> None:
    """Sends all of this process's Discord traffic to `address`. Raises ValueError unless that is loopback."""
    try:
        url = URL(address)
        # Only a literal address will do, since a name could resolve to anywhere.
        is_loopback = url.scheme == "http" and ip_address(url.host or "").is_loopback
    except ValueError:
        is_loopback = False
    if not is_loopback:
        raise ValueError(f"{address!r} is not a loopback URL such as http://127.0.0.1:8080")
    # Webhooks, and so interactions, use the same Route class.
    Route.BASE = f"{url.origin()}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = url.origin().with_scheme("ws").with_path("/")


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    try:
        point_at(sys.argv[1])
    except ValueError as error:
        sys.exit(str(error))
    import_module("bot.cli").app(sys.argv[2:], prog_name="pandemic-bot")


if __name__ == "__main__":
    main()
