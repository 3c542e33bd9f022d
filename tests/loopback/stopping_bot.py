"""The patient bot, which stops its own process as soon as a window's clock runs."""

import signal

from benchmarks.loopback.launch import main
from bot.runtime.stopwatch import ASLEEP_AFTER
from tests.loopback.patient_bot import adjust


def stop_once():
    from bot.store.games import Games

    save = Games.save

    async def save_and_stop(self, change, *rest):
        await save(self, change, *rest)
        if any(wait.duty == "window" and wait.due for wait in change.table.waits):
            Games.save = save
            signal.raise_signal(signal.SIGSTOP)

    Games.save = save_and_stop


if __name__ == "__main__":
    adjust(asleep_after=ASLEEP_AFTER)
    stop_once()
    main()
