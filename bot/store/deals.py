"""A server's deals, and who has sat down to each."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import to_builtins

from bot.host.change import Change
from bot.host.deals import Deal, DealKind, Dealt
from bot.host.scores import Score
from bot.host.table import User
from bot.store.database import Database, Statement
from bot.store.stored import decoded, encoded
from engine.state import State

_DEAL = "SELECT CAST(deal AS BLOB) FROM deals WHERE guild = ?"
_OVER = "('finished', 'abandoned')"


def _title(kind: DealKind, name: str, *variant: object) -> str:
    return " ".join([kind, name.casefold(), *map(str, variant)])


def _adding(guild: int, dealt: Dealt, origin: int | None = None) -> Statement:
    """It does nothing if the server has this deal, or one of this name."""
    deal = dealt.deal
    variant = (deal.difficulty, deal.seats) if deal.kind == "daily" else ()
    title = _title(deal.kind, deal.name, *variant) if deal.name else None
    return (
        "INSERT OR IGNORE INTO deals (guild, code, kind, title, closes, origin, deal, opening) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (guild, deal.code, deal.kind, title, deal.closes, origin, encoded(deal), encoded(dealt.opening)),
    )


def wants_computers(change: Change) -> bool:
    """Whether it is time for the computers to play this table's deal. A shared one is played ahead."""
    deal = change.table.deal
    return deal is not None and (change.finished or (change.began and deal.kind != "game"))


def dealing(change: Change) -> Iterator[Statement]:
    """What a change adds to what is known of its deal."""
    table, deal = change.table, change.table.deal
    if deal is None or not table.begun:
        return
    if change.began and table.start:
        yield _adding(table.guild, Dealt(deal, table.start), table.id)
    for user in table.people if change.reseated else ():
        yield (
            "INSERT OR REPLACE INTO attempts VALUES (:game, :user, :guild, :code, NOT EXISTS (SELECT 1 "
            "FROM attempts WHERE user = :user AND guild = :guild AND code = :code AND game != :game))",
            {"game": table.id, "user": user, "guild": table.guild, "code": deal.code},
        )
    if wants_computers(change):
        yield (
            "UPDATE deals SET wanted = 1 WHERE guild = ? AND code = ? AND computers IS NULL",
            (table.guild, deal.code),
        )


def _deals(rows: Sequence[Any]) -> list[Deal]:
    return [deal for (text,) in rows if (deal := decoded(text, Deal))]


class Deals:
    """A deal that is damaged in storage counts as unknown."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, guild: int, dealt: Dealt) -> None:
        await self._database.write_all([_adding(guild, dealt)])

    async def _one(self, condition: str, guild: int, value: str) -> Deal | None:
        return next(iter(_deals(await self._database.rows(f"{_DEAL} AND {condition}", guild, value))), None)

    async def by_code(self, guild: int, code: str) -> Deal | None:
        return await self._one("code = ?", guild, code)

    async def challenge(self, guild: int, name: str) -> Deal | None:
        return await self._one("title = ?", guild, _title("challenge", name))

    async def daily(self, guild: int, day: str, difficulty: str, seats: int) -> Deal | None:
        return await self._one("title = ?", guild, _title("daily", day, difficulty, seats))

    async def closing_after(self, guild: int, kind: DealKind, unix_time: float, most: int) -> list[Deal]:
        """Those that close last come first."""
        query = f"{_DEAL} AND kind = ? AND closes > ? ORDER BY closes DESC LIMIT ?"
        return _deals(await self._database.rows(query, guild, kind, unix_time, most))

    async def dealt(self, guild: int, deal: Deal) -> Dealt | None:
        text = await self._database.value(
            "SELECT CAST(opening AS BLOB) FROM deals WHERE guild = ? AND code = ?", guild, deal.code
        )
        opening = decoded(text, State) if text else None
        return Dealt(deal, opening) if opening else None

    async def opening_with(self, guild: int, start: State) -> Deal | None:
        """The deal that either of these decks is from."""
        query = (
            f"{_DEAL} AND CASE WHEN json_valid(opening) THEN "
            "json_extract(opening, '$.player_deck') = ? OR json_extract(opening, '$.infection_deck') = ? END"
        )
        decks = to_builtins([start.player_deck, start.infection_deck])
        return next(iter(_deals(await self._database.survey(query, guild, *decks))), None)

    async def is_in_its_first_game(self, guild: int, deal: Deal) -> bool:
        query = (
            "SELECT 1 FROM deals JOIN games ON games.id = origin "
            f"WHERE deals.guild = ? AND code = ? AND status NOT IN {_OVER}"
        )
        return bool(await self._database.value(query, guild, deal.code))

    async def is_playing(self, guild: int, deal: Deal, user: User, besides: int = 0) -> bool:
        """Whether they have a seat in an unfinished game on this deal."""
        query = (
            "SELECT 1 FROM attempts CROSS JOIN games ON id = game CROSS JOIN seats USING (game, user) "
            f"WHERE user = ? AND attempts.guild = ? AND code = ? AND game != ? AND status NOT IN {_OVER}"
        )
        return bool(await self._database.value(query, user, guild, deal.code, besides))

    async def has_finished(self, guild: int, deal: Deal, user: User) -> bool:
        query = (
            "SELECT 1 FROM attempts CROSS JOIN games ON id = game "
            "WHERE user = ? AND attempts.guild = ? AND code = ? AND status = 'finished'"
        )
        return bool(await self._database.value(query, user, guild, deal.code))

    async def next_for_computers(self) -> tuple[int, Deal] | None:
        """With its server. Daily deals and challenges come first, and then the newest."""
        query = (
            "SELECT id, guild, CAST(deal AS BLOB) FROM deals WHERE wanted "
            "ORDER BY closes DESC, id DESC LIMIT 1"
        )
        while rows := await self._database.rows(query):
            number, guild, text = rows[0]
            if deal := decoded(text, Deal):
                return guild, deal
            await self._database.write("UPDATE deals SET wanted = 0 WHERE id = ?", number)
        return None

    async def note_computers(self, guild: int, deal: Deal, score: Score | None) -> None:
        await self._database.write(
            "UPDATE deals SET wanted = 0, computers = ? WHERE guild = ? AND code = ?",
            score and encoded(score),
            guild,
            deal.code,
        )

    async def computers(self, guild: int, deal: Deal) -> Score | None:
        """How a table of computers did, once it has played."""
        text = await self._database.value(
            "SELECT CAST(computers AS BLOB) FROM deals WHERE guild = ? AND code = ?", guild, deal.code
        )
        return decoded(text, Score) if text else None
