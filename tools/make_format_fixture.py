"""Write tests/fixtures/format-N.db, for the present format: `python -m tools.make_format_fixture`.

Each game has a channel of its own, numbered as in `tests/bot/store/test_old_formats.py`. A released format's
file is never written again, since it stands for the databases that operators have.
"""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.host import requests as r
from bot.host.preferences import Preferences
from bot.host.table import CHANNEL
from bot.store.outbox import Destination, Posted
from bot.store.schema import MIGRATIONS, back_up
from engine import moves
from engine.advisor.player import advise
from engine.pieces import ONE_QUIET_NIGHT, Role
from tests.bot.host.sitting import COMPUTER, NIGHT, A, B, C, D, drive, sitting
from tests.bot.store.shop import opened, sql
from tests.positions import c

FIXTURE = Path(__file__).parents[1] / "tests" / "fixtures" / f"format-{len(MIGRATIONS)}.db"
END, PASS, GRANT = (A, r.EndTurn(True)), (B, r.Pass()), "Government Grant"
SEVEN = ["Paris", "London", "Essen", "Milan", "Madrid", "Lima", "Tokyo"]
PRIVATE = {"open_hands": False}
EPIDEMICS = {"draws": ["Epidemic", "Epidemic"], "infection_discard": ["Paris"]}
TALK = [
    (A, r.StateGoal("Go south")),
    (A, drive("Chicago")),
    (A, r.Undo()),
    (A, drive("Miami")),
    (B, r.Order(ONE_QUIET_NIGHT, True)),
    (B, r.Offer(c("Paris"), 0)),
    (B, r.Pass("my-turn")),
    (B, r.Suggest((drive("Bogota"),))),
    (C, r.Leave(B, until_back=True)),
    (B, r.Abandon()),
]
STORIES = {
    2: (sitting([], ["One Quiet Night", "Paris"], [], options={"advice": "by-invitation"}, **PRIVATE), TALK),
    3: (sitting([], [GRANT], ["Airlift"], **PRIVATE), [(C, r.Pass("turn")), END]),
    4: (sitting([], ["Resilient Population"], **EPIDEMICS), [END, PASS]),
    5: (sitting([], [GRANT], **EPIDEMICS), [END, PASS]),
    6: (sitting([], [GRANT], options={"pace": "live"}), [END, PASS]),
    7: (sitting([], [GRANT], ["Airlift"]), [END, PASS, (C, r.Pass("turn")), PASS]),
    8: (sitting(SEVEN, []), [END]),
    9: (sitting([], ["Forecast"], **PRIVATE), [(B, moves.Forecast(1))]),
    10: (sitting([], ["Paris"], **PRIVATE), [(A, moves.Take(c("Paris"), 1))]),
    11: (sitting([], [GRANT]), [(B, moves.GovernmentGrant(1, c("Lima"))), (A, r.Undo())]),
    12: (sitting([], [], users=(COMPUTER, B)), []),
    13: (sitting([], [GRANT]), [END, (A, r.Pause())]),
    14: (sitting([], []), [(A, drive("Miami")), (None, r.Reach("gone"))]),
}


async def play_out(shop, game):
    """One person in every seat, doing as the computer advises."""
    while (table := await shop.service.load(game)).status == "playing":
        wait = table.waits[0]
        nothing = r.Pass() if wait.duty == "window" else r.EndTurn(True)
        chosen = advise(table.view(wait.seat))[0].moves
        await shop.do(game, D, r.Play(chosen) if chosen else nothing)


async def fill(shop):
    service = shop.service
    service.clock.start()
    shop.unix_time += 1000
    await service.people.set_preferences(C, Preferences("every", True, True, True, "Asia/Tokyo", NIGHT))
    await service.people.note_departure(9, shop.unix_time)
    lobby = await shop.lobby(A, B, channel=1, roles="chosen", difficulty="heroic")
    await shop.do(lobby, A, r.ChooseRole(Role.MEDIC), interaction=77)
    for channel, (story, requests) in STORIES.items():
        game = await shop.place(story, channel=channel)
        for user, request in requests:
            await shop.do(game, user, request)
    await play_out(shop, await shop.begun(D, D, D, channel=15))
    for destination in await service.outbox.destinations():
        slots = {"table": Posted(1, 88)} if destination == Destination(lobby, CHANNEL) else {}
        await service.outbox.settle(destination, list(await service.outbox.owed(destination)), slots)
    await shop.begun(A, B, channel=16, hands="private")


async def make(path):
    async with opened(path) as shop:
        await fill(shop)


if __name__ == "__main__":
    if FIXTURE.exists():
        raise SystemExit(f"{FIXTURE} exists, and is never written again.")
    with TemporaryDirectory() as folder:
        asyncio.run(make(path := Path(folder) / "pandemic.db"))
        sql(path, "VACUUM")
        back_up(path, FIXTURE)
