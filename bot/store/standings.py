"""Finished games, compared and listed. Each is counted as it ends, so that no list reads them all."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import asdict

from bot.host.change import Change
from bot.host.deals import Deal
from bot.host.player import User
from bot.host.scores import RANKED, League, Score, is_conceded
from bot.store.database import Database, Statement

_COUNTS = "FROM scores WHERE game = :game AND league IN ('unaided', 'aided')"
TALLYING = (
    "INSERT INTO tallies (guild, difficulty, had_computer, role, won, played) "
    "SELECT guild, difficulty, had_computer, role, ending IS 'won', 1 FROM games, "
    "(SELECT '' AS role UNION ALL SELECT role FROM seats WHERE game = :game AND role IS NOT NULL) "
    "WHERE id = :game AND status = 'finished' ON CONFLICT (guild, difficulty, had_computer, role) "
    "DO UPDATE SET won = won + excluded.won, played = played + 1"
)
"""Adds a game to its server's results."""
_ON_THE_DEAL = "FROM scores WHERE guild = ? AND code = ? AND league = ?"


class Standing(NamedTuple):
    place: int
    """Equal scores share one."""
    people: list[User]
    score: Score


class Placing(NamedTuple):
    league: League
    place: int
    teams: int


class Team(NamedTuple):
    people: list[User]
    won: int
    played: int


class Streak(NamedTuple):
    """Wins in a row."""

    current: int = 0
    best: int = 0


def scoring(change: Change) -> Iterator[Statement]:
    """What the end of a game adds. It follows `dealing`, which says who was new to the deal."""
    table = change.table
    if not change.finished or table.scenario:
        return
    score = Score.of(table.position, table.turn, table.conceded)
    aided = table.had_computer or table.had_hint
    values = asdict(score) | {
        "game": table.id,
        "guild": table.guild,
        "code": table.deal and table.deal.code,
        "league": "late" if table.began_late else "aided" if aided else "unaided",
        "rank": score.rank,
        "people": " ".join(map(str, sorted(table.people))),
    }
    yield (
        "INSERT OR REPLACE INTO scores VALUES (:game, :guild, :code, "
        "iif(EXISTS (SELECT 1 FROM attempts WHERE game = :game AND NOT first), 'repeat', :league), "
        ":rank, :won, :turns, :cures, :outbreaks, :cubes)",
        values,
    )
    yield (
        "INSERT INTO teams (guild, league, people, won, played) "
        f"SELECT guild, league, :people, won, 1 {_COUNTS} "
        "ON CONFLICT (guild, league, people) DO UPDATE SET won = won + excluded.won, played = played + 1",
        values,
    )
    yield TALLYING, values
    for user in table.people:
        yield (
            f"INSERT INTO streaks (user, guild, running, best) SELECT :user, guild, won, won {_COUNTS} "
            "ON CONFLICT (user, guild) DO UPDATE "
            "SET running = (running + 1) * :won, best = max(best, (running + 1) * :won)",
            values | {"user": user},
        )


class Standings:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def teams(self, guild: int, deal: Deal, league: League) -> int:
        count: int = await self._database.value(f"SELECT count(*) {_ON_THE_DEAL}", guild, deal.code, league)
        return count

    async def _place(self, guild: int, deal: Deal, league: League, rank: int) -> int:
        query = f"SELECT count(*) + 1 {_ON_THE_DEAL} AND rank < ?"
        place: int = await self._database.value(query, guild, deal.code, league, rank)
        return place

    async def page(self, guild: int, deal: Deal, league: League, skip: int, most: int) -> list[Standing]:
        rows = await self._database.rows(
            f"SELECT game, rank, won, turns, cures, outbreaks, cubes {_ON_THE_DEAL} "
            "ORDER BY rank, game LIMIT ? OFFSET ?",
            *(guild, deal.code, league, most, skip),
        )
        standings = []
        for game, rank, won, turns, cures, outbreaks, cubes in rows:
            people = await self._database.rows("SELECT user FROM attempts WHERE game = ?", game)
            place = await self._place(guild, deal, league, rank)
            score = Score(bool(won), turns, cures, outbreaks, cubes, is_conceded(rank))
            standings.append(Standing(place, [user for (user,) in people], score))
        return standings

    async def leagues(
        self, guild: int, deal: Deal, skip: int, most: int
    ) -> dict[League, tuple[int, list[Standing]]]:
        """Each ranked one with its number of teams, and a page of them."""
        return {
            league: (await self.teams(guild, deal, league), await self.page(guild, deal, league, skip, most))
            for league in RANKED
        }

    async def placing(self, guild: int, deal: Deal, game: int) -> Placing | None:
        for league, rank in await self._database.rows("SELECT league, rank FROM scores WHERE game = ?", game):
            if league not in RANKED:
                return Placing(league, 0, 0)
            place = await self._place(guild, deal, league, rank)
            return Placing(league, place, await self.teams(guild, deal, league))
        return None

    async def games_on(self, guild: int, deal: Deal) -> list[int]:
        rows = await self._database.rows(
            "SELECT game FROM scores WHERE guild = ? AND code = ?", guild, deal.code
        )
        return [game for (game,) in rows]

    async def best_teams(self, guild: int, league: League, most: int) -> list[Team]:
        rows = await self._database.rows(
            "SELECT people, won, played FROM teams WHERE guild = ? AND league = ? AND won > 0 "
            "ORDER BY won DESC, played LIMIT ?",
            *(guild, league, most),
        )
        return [Team([int(user) for user in people.split()], won, played) for people, won, played in rows]

    async def streak(self, guild: int, user: User) -> Streak:
        query = "SELECT running, best FROM streaks WHERE user = ? AND guild = ?"
        rows = await self._database.rows(query, user, guild)
        return Streak(*rows[0]) if rows else Streak()

    async def is_ranked(self, game: int) -> bool:
        """Games from before there were deals have no score, and count."""
        league = await self._database.value("SELECT league FROM scores WHERE game = ?", game)
        return league is None or league in RANKED

    async def finished(self, guild: int, user: User, before: int, most: int) -> list[int]:
        """A server's finished games, or a person's there, that ended before this one; the latest first.

        0 stands for no person, or no game.
        """
        ended = await self._database.value("SELECT touched FROM games WHERE id = ?", before)
        rows = await (self._database.scan if user else self._database.rows)(
            "SELECT id FROM games INDEXED BY games_by_end "
            "WHERE guild = ? AND status = 'finished' AND (touched, id) < (?, ?) "
            "AND (NOT ? OR EXISTS (SELECT 1 FROM seats WHERE game = id AND user = ?)) "
            "ORDER BY touched DESC, id DESC LIMIT ?",
            *(guild, math.inf if ended is None else ended, before, user, user, most),
        )
        return [game for (game,) in rows]
