"""Keeps each player to one private page, and their seat page up to date.

Discord lets the bot change or delete such a page for 15 minutes after the tap that it answered. So
nothing is stored, and an older page brings itself up to date when it is pressed.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import TypeAlias

import discord

from bot.discord.failures import UNDELIVERED
from bot.discord.inbound.responder import PrivateMessage
from bot.discord.outbound.transport import MOST_TOKENS, TOKEN_LIFE
from bot.discord.uploads import or_in_words
from bot.features.table.seat import seat_page
from bot.host.change import Change
from bot.host.player import User
from bot.service import Service
from bot.ui.page import Page
from bot.ui.scene import Scene
from engine.language import speaking
from engine.refusal import Refusal

log = logging.getLogger(__name__)
_Key: TypeAlias = tuple[int, User]
"""A game, and one of its players."""
PAUSE = 0.03
"""Seconds before an update, so that the answer to the tap and the table go first."""


@dataclass
class _Standing:
    message: PrivateMessage
    seat_page: int | None
    """What it shows, if it is their seat page."""
    aside: PrivateMessage | None = None
    """A refusal below it."""


def _as_shown(page: Page) -> int | None:
    """A digest, since a page is large and a thousand may stand."""
    if not (page.seat_of and page.table):
        return None
    return hash(repr((page.text.removeprefix(page.note).strip(), page.rows, page.embed, page.table.decision)))


class PrivatePages:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._pages: dict[_Key, _Standing] = {}
        """Oldest first."""
        self._tapping = Counter[User]()
        self._outdated: set[_Key] = set()
        self._updates: dict[_Key, asyncio.Task[None]] = {}
        service.listeners.append(self._on_change)

    async def close(self) -> None:
        self._pages.clear()
        for task in self._updates.values():
            task.cancel()
        await asyncio.gather(*self._updates.values(), return_exceptions=True)

    @contextmanager
    def tapping(self, user: User) -> Iterator[None]:
        """No update may overwrite the answer to their tap."""
        for key, task in self._updates.items():
            if key[1] == user and task.cancel():
                self._outdated.add(key)
        self._tapping[user] += 1
        try:
            yield
        finally:
            self._tapping -= Counter([user])
            for key in [key for key in self._outdated if key[1] == user]:
                self._start(key)

    async def note(self, game: int, user: User, message: PrivateMessage, page: Page, *, aside: bool) -> None:
        """This page has been shown. It takes the place of their last, unless it is only an `aside`."""
        old = self._pages.pop((game, user), None)
        if old and aside:
            gone, self._pages[game, user] = [old.aside], replace(old, aside=message)
        else:
            gone = [old.message, old.aside] if old else []
            self._pages[game, user] = _Standing(message, _as_shown(page))
        if len(self._pages) > MOST_TOKENS:
            del self._pages[next(iter(self._pages))]
        for each in gone:
            if each and each.id != message.id and _can_change(each):
                with suppress(*UNDELIVERED):  # They may have dismissed it.
                    await each.delete()

    def _on_change(self, change: Change) -> None:
        for key in ((change.table.id, user) for user in change.table.people):
            if key in self._pages:
                self._outdated.add(key)
                self._start(key)

    def _start(self, key: _Key) -> None:
        if not self._tapping[key[1]] and (key not in self._updates or self._updates[key].cancelling()):
            task = self._updates[key] = asyncio.create_task(self._update(key))
            task.add_done_callback(lambda _: self._updates.get(key) is task and self._updates.pop(key))

    async def _update(self, key: _Key) -> None:
        """It is edited only if it differs, so an edit tells nothing that the page does not."""
        (game, user), service = key, self._service
        try:
            while key in self._outdated:
                await asyncio.sleep(PAUSE)
                self._outdated.remove(key)
                standing = self._pages.get(key)
                if standing and standing.seat_page and _can_change(standing.message):
                    table = await service.load(game)
                    with speaking(await service.people.language(user)):
                        page = (
                            seat_page(await Scene.of(service, table), user) if table.seats_of(user) else None
                        )
                        if page and (shown := _as_shown(page)) != standing.seat_page:
                            await or_in_words(standing.message.write, page)
                            standing.seat_page = shown
        except (Refusal, *UNDELIVERED):
            self._pages.pop(key, None)
        except Exception:
            log.exception("game %s: a private page could not be updated", game)


def _can_change(message: PrivateMessage) -> bool:
    return discord.utils.utcnow() - message.answered < TOKEN_LIFE
