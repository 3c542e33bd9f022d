"""Holds a stored game against what Discord has seen of it: who has been told, and what stands where."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from benchmarks.loopback.model import Json, embed_texts, walk
from bot.discord.messages import to_edit
from bot.features.table.live import live_page
from bot.host import pings
from bot.host.duties import Wait
from bot.host.notices import CHANNEL
from bot.host.player import User
from bot.host.table import Table
from bot.service import Service
from bot.store.outbox import Destination
from bot.ui.control_ids import ControlId
from bot.ui.page import Page
from bot.ui.pictures import made_in_a_thread
from bot.ui.scene import Scene

_TIME = re.compile(r"<t:(\d+):R>")
_COMMAND = re.compile(r"</([a-z -]+):\d+>")
"""Only the bot's own process knows the commands' ids."""
_OF_A_LIVE_TABLE = {"more", "resume"}


class Shown(NamedTuple):
    """A message, without its picture."""

    text: str
    controls: list[tuple[object, ...]]
    verbs: set[str]

    @classmethod
    def of(cls, content: str, embeds: Iterable[Json], components: Iterable[Json]) -> "Shown":
        content = _COMMAND.sub(r"`/\1`", content).replace("` `", " ")
        text = "\n".join([content, *(text for embed in embeds for text in embed_texts(embed))])
        controls = [each for each in walk(components) if "custom_id" in each]
        return cls(
            text,
            [(c["custom_id"], c.get("label"), [o["label"] for o in c.get("options", ())]) for c in controls],
            {ControlId.read(control["custom_id"]).press.tag for control in controls},
        )

    def differs(self, other: "Shown", slack: float) -> bool:
        times = zip(_TIME.findall(self.text), _TIME.findall(other.text), strict=False)
        same = (_TIME.sub("", self.text), self.controls) == (_TIME.sub("", other.text), other.controls)
        return not same or any(abs(int(one) - int(two)) > slack for one, two in times)


async def _as_shown(page: Page) -> Shown:
    undrawn = page.file and made_in_a_thread(page.file.name, bytes)
    sent: dict[str, Any] = await to_edit(replace(page, file=undrawn))
    embeds = [sent["embed"].to_dict()] if sent["embed"] else []
    return Shown.of(sent["content"] or "", embeds, sent["view"].to_components() if sent["view"] else [])


async def stale(
    service: Service, table: Table, standing: Callable[[User], Sequence[Shown]], slack: float = 0
) -> list[str]:
    """Where nothing is owed, there is one live message at most, and it is what would be posted now."""
    scene, faults = await Scene.of(service, table), []
    for to in (CHANNEL, *table.people) if table.begun else ():
        if await service.outbox.owed(Destination(table.id, to)):
            continue
        page = live_page(scene, to)
        if to == CHANNEL:
            live = [each for each in standing(to) if each.verbs & _OF_A_LIVE_TABLE]
            wanted = [await _as_shown(page)] if page and table.status in ("playing", "shelved") else []
        else:
            live = [
                each for each in standing(to) if "hand" not in each.verbs and "no longer" not in each.text
            ]
            wanted = [await _as_shown(page)] if page and live else []  # They may have been asked elsewhere.
        if len(live) != len(wanted) or any(one.differs(wanted[0], slack) for one in live):
            faults.append(f"stale: {live} stands for {to}, in place of {wanted}")
    return faults


def early(table: Table, heard: Callable[[Wait], bool]) -> Iterator[str]:
    """No clock runs on somebody who has not heard."""
    for wait in table.open_waits:
        if table.person(wait) and wait.due is not None and not heard(wait):
            yield f"early: the clock of {wait} runs, and its person has not heard of it"


async def untold(service: Service, table: Table, heard: Callable[[Wait], bool]) -> list[str]:
    """Every awaited person has heard, or a call to them is in the outbox or has its time."""

    async def is_owed(wait: Wait) -> bool:
        notices = await service.outbox.owed(Destination(table.id, pings.place(table, wait)))
        calls = (n for n in notices.values() if n.kind in ("table", "prompt", "call"))
        return wait.ping_at is not None or any(wait in pings.owed(table, n.to, n.call) for n in calls)

    faults = []
    for wait in table.open_waits:
        roll_call = [w for w in table.waits if w.duty == "look" and table.person(w) == table.person(wait)]
        ways = [wait, *roll_call] if table.is_secret(wait) else [wait]
        if table.person(wait) and not heard(wait) and not any([await is_owed(way) for way in ways]):
            faults.append(f"untold: nobody will call the person of {wait}")
    return faults
