"""A server's deals, and who has sat down to each or been shown it."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import to_builtins

from bot.host.change import Change
from bot.host.deals import Deal, DealKind, Dealt
from bot.host.newcomers import Past
from bot.host.player import User
from bot.host.scores import Score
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


def _sighting(guild: int, deal: Deal, user: User, game: int) -> Statement:
    return (
        "INSERT OR IGNORE INTO sightings SELECT ?, guild, code, ? FROM deals WHERE guild = ? AND code = ?",
        (user, game, guild, deal.code),
    )


def wants_computers(change: Change) -> bool:
    """Whether it is time for the computers to play this table's deal. A shared one is played ahead."""
    deal = change.table.deal
    return deal is not None and (change.finished or (change.began and deal.kind != "game"))


def outdates_cards(change: Change) -> bool:
    """Whether a challenge's standings, or the games that they wait for, may have changed."""
    table = change.table
    stirred = table.status != "playing" or bool(change.not_new)
    return table.deal is not None and table.deal.kind == "challenge" and table.begun and stirred


def dealing(change: Change) -> Iterator[Statement]:
    """What a change adds to what is known of its deal."""
    table, deal = change.table, change.table.shown_deal
    if deal is None or not table.begun:
        return
    seated = table.people if change.reseated else []
    if table.scenario:
        yield from (_sighting(table.guild, deal, user, table.id) for user in seated)
        return
    if change.began and table.start:
        yield _adding(table.guild, Dealt(deal, table.start), table.id)
    for user in seated:
        yield (
            "INSERT INTO attempts VALUES (?, ?, ?, ?, ?) "
            "ON CONFLICT (game, user) DO UPDATE SET first = first AND excluded.first",
            (table.id, user, table.guild, deal.code, user not in change.not_new),
        )
    if outdates_cards(change):
        yield (
            "UPDATE deals SET outdated = outdated + 1 WHERE guild = ? AND code = ?",
            (table.guild, deal.code),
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

    async def of_the_day(self, guild: int, day: str) -> list[Deal]:
        """The daily deals that were begun on this date."""
        title = _title("daily", day)
        query = f"{_DEAL} AND title BETWEEN ? AND ? ORDER BY title"
        return _deals(await self._database.rows(query, guild, title, title + "~"))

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
        return next(iter(_deals(await self._database.scan(query, guild, *decks))), None)

    async def is_in_its_first_game(self, guild: int, deal: Deal) -> bool:
        query = (
            "SELECT 1 FROM deals JOIN games ON games.id = origin "
            f"WHERE deals.guild = ? AND code = ? AND status NOT IN {_OVER}"
        )
        return bool(await self._database.value(query, guild, deal.code))

    async def past(self, guild: int, deal: Deal, user: User, here: int = 0) -> Past:
        """As seen from this game."""
        whose = user, guild, deal.code
        attempts = await self._database.rows(
            f"SELECT game, first, status = 'finished', status IN {_OVER}, "
            "EXISTS (SELECT 1 FROM seats WHERE seats.game = id AND seats.user = attempts.user) "
            "FROM attempts CROSS JOIN games ON id = game WHERE user = ? AND attempts.guild = ? AND code = ?",
            *whose,
        )
        query = "SELECT game FROM sightings WHERE user = ? AND guild = ? AND code = ?"
        looks = set(await self._database.column(query, *whose))
        seats = {game for game, *_ in attempts}
        going = [(first, seated) for game, first, _, over, seated in attempts if game != here and not over]
        return Past(
            seen=bool((seats | looks) - {here}),
            playing=any(seated for _, seated in going),
            may_return=any(first for first, _ in going),
            finished=any(finished for _, _, finished, _, _ in attempts),
            sat_here=here in seats,
            looked_here=here in looks,
        )

    async def note_sighting(self, guild: int, deal: Deal, user: User, game: int) -> None:
        await self._database.write_all([_sighting(guild, deal, user, game)])

    async def is_spoiled(self, game: int) -> bool:
        """Whether somebody has sat down to this game who was not new to its deal."""
        return bool(await self._database.value("SELECT 1 FROM attempts WHERE game = ? AND NOT first", game))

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
