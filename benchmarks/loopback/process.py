"""The bot as a real process, to start, kill and start again."""

import asyncio
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from signal import SIGKILL, SIGSTOP, SIGTERM, Signals
from typing import Self

from benchmarks.loopback.model import PATIENCE
from benchmarks.loopback.server import Loopback, until

ROOT = Path(__file__).parents[2]


class BotExited(Exception):
    """The process ended before it had logged in. The message holds the end of its output."""


def _peak_megabytes(pid: int) -> int:
    status = Path(f"/proc/{pid}/status").read_text()
    return round(int(status.split("VmHWM:")[1].split()[0]) / 1024)


class BotProcess:
    def __init__(
        self,
        discord: Loopback,
        database: Path,
        settings: Mapping[str, str] | None = None,
        launcher: str = "benchmarks.loopback.launch",
    ) -> None:
        """`settings` are further environment variables. The output of every run gathers in `log`."""
        self._discord = discord
        self._launcher = launcher
        self._process: asyncio.subprocess.Process | None = None
        self._hung: int | None = None
        self.database = database = database.resolve()
        self.log = database.with_suffix(".log")
        # Neither the developer's own settings nor their .env file may reach a test.
        self._environment = {
            name: value for name, value in os.environ.items() if not name.startswith("PANDEMIC_")
        }
        self._environment |= {
            "DISCORD_TOKEN": discord.gateway.token,
            "PANDEMIC_DATABASE": str(database),
            "PYTHONPATH": str(ROOT),
            "PYTHONUNBUFFERED": "1",
            # An installed bot has bytecode, and without it a start takes three times as long.
            "PYTHONDONTWRITEBYTECODE": "",
            **(settings or {}),
        }

    @property
    def pid(self) -> int:
        assert self._process, "The bot was never started."
        return self._process.pid

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.returncode is None

    @property
    def peak_megabytes(self) -> int:
        """Of resident memory. This and `cpu_seconds` need Linux."""
        return _peak_megabytes(self.pid)

    @property
    def children_peak_megabytes(self) -> int:
        """The worker, and the small process in which Python tracks its semaphores."""
        return sum(map(_peak_megabytes, self._children()))

    def _children(self) -> list[int]:
        children: list[int] = []
        for each in Path(f"/proc/{self.pid}/task").glob("*/children"):
            with suppress(OSError):  # That thread has just ended.
                children += map(int, each.read_text().split())
        return children

    @property
    def worker(self) -> int | None:
        """Its process id, if one is running."""
        for pid in self._children():
            with suppress(OSError):
                if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes():
                    return pid
        return None

    def hang_worker(self) -> bool:
        """False if there is none."""
        with suppress(ProcessLookupError):
            if pid := self.worker:
                os.kill(pid, SIGSTOP)
                self._hung = pid
                return True
        return False

    @property
    def cpu_seconds(self) -> float:
        user, system = Path(f"/proc/{self.pid}/stat").read_text().rsplit(")")[-1].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    async def spawn(self) -> None:
        """Starts the process without waiting for it to log in."""
        assert not self.running, "The bot is already running."
        with self.log.open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", self._launcher, self._discord.url, "run"),
                cwd=self.log.parent,
                env=self._environment,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    async def start(self) -> None:
        """Starts the process, and waits until it takes commands. Raises BotExited or TimeoutError."""
        gateway, world = self._discord.gateway, self._discord.world
        logins = gateway.identifies + gateway.shards
        await self.spawn()

        def ready() -> bool:
            if not self.running:
                raise BotExited(self.log.read_text("utf-8", "replace")[-4000:])
            return gateway.identifies >= logins and gateway.connected and bool(world.commands)

        try:
            await until(ready)
        except BaseException:
            await self.kill()
            raise

    async def wait(self) -> int:
        """The exit status, negative after a fatal signal."""
        assert self._process, "The bot was never started."
        return await asyncio.wait_for(self._process.wait(), PATIENCE)

    async def kill(self) -> int:
        return await self._end(SIGKILL)

    async def terminate(self) -> int:
        return await self._end(SIGTERM)

    async def restart(self) -> None:
        """As after a crash."""
        await self.kill()
        await self.start()

    async def _end(self, signal: Signals) -> int:
        if self.running:
            hung = self._hung if signal == SIGKILL and self._hung and self._hung == self.worker else None
            for pid in filter(None, (self.pid, hung)):  # A hung worker would never notice the bot's death.
                with suppress(ProcessLookupError):
                    os.kill(pid, signal)
        return await self.wait()

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.kill()
