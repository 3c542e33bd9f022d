"""Who is new to a deal, and what follows from that.

A person is new until they have had a seat in a game on it, or been shown the cards of one. A game is ranked
if everybody who sat down to it was new but for that game. Nobody stops being new without being told.
"""

from collections.abc import Mapping
from typing import NamedTuple

from bot.host.change import Change
from bot.host.deals import Deal
from bot.host.player import User
from bot.host.table import Table
from engine.language import _, listed
from engine.refusal import Refusal


class Past(NamedTuple):
    """What one person has had of a deal, as seen from one game."""

    seen: bool = False
    """They have had a seat in another game on it, or been shown its cards apart from this game."""
    playing: bool = False
    """They have a seat in another that is unfinished."""
    may_return: bool = False
    """They were new to another that is unfinished."""
    finished: bool = False
    sat_here: bool = False
    looked_here: bool = False


class Prospect(NamedTuple):
    """What its deal means for a team."""

    deal: Deal
    seen: list[User]
    new: list[User]
    closed: bool


class CostsRanking(Refusal):
    """It is a question, and the same request goes through once it is made `anyway`."""


def prospect(deal: Deal, pasts: Mapping[User, Past], unix_time: float) -> Prospect:
    seen = [user for user, past in pasts.items() if past.seen]
    return Prospect(deal, seen, [user for user in pasts if user not in seen], deal.is_closed(unix_time))


def check_not_playing(past: Past) -> None:
    if past.playing:
        raise Refusal(
            _(
                "You are still playing this deal, and a second look would show you its cards. Finish or "
                "abandon that game first; `/games` links to it."
            )
        )


def _check_no_spoiler(deal: Deal, past: Past, unix_time: float) -> None:
    if deal.is_open(unix_time) and not past.finished:
        raise Refusal(
            _(
                "That would spoil a daily deal or challenge. Until it closes {in_a_while}, its cards are "
                "only for those who have finished it. `/pandemic start deal:{code}` plays it.",
                in_a_while=f"<t:{deal.closes:.0f}:R>",
                code=deal.code,
            )
        )


def look(deal: Deal, table: Table | None, past: Past, unix_time: float, *, anyway: bool) -> bool:
    """Somebody is to be shown the cards of this table, or of a record. Says whether to remember that."""
    if past.sat_here:
        return False
    check_not_playing(past)
    if table is None or table.status in ("finished", "abandoned"):
        _check_no_spoiler(deal, past, unix_time)
    if not (anyway or past.looked_here):
        if past.may_return:
            raise CostsRanking(
                _(
                    "That shows the cards of a deal whose game you have left. If you see them and then take "
                    "a seat there again, that game is not ranked."
                )
            )
        if not past.seen and not deal.is_closed(unix_time):
            raise CostsRanking(
                _(
                    "That shows the cards of deal `{code}`, which is new to you. Once you have seen them, a "
                    "team that you play it with is not ranked.",
                    code=deal.code,
                )
            )
    return not past.looked_here


def arrivals(change: Change, before: Table) -> list[User]:
    """Who has just sat down to a deal, or to a position from one."""
    table = change.table
    return [user for user in table.people if table.shown_deal and (change.began or user not in before.people)]


def admit(change: Change, before: Table, pasts: Mapping[User, Past], *, spoiled: bool) -> None:
    """Given the arrivals' pasts, and whether this game has had somebody who was not new."""
    table, deal, unix_time = change.table, change.table.shown_deal, change.surroundings.unix_time
    assert deal
    for user, past in pasts.items():
        if past.playing and user == change.asker.user:
            raise Refusal(
                _(
                    "You are still playing this deal at another table, and a second seat would show its "
                    "cards. That game must end first."
                )
            )
        if past.playing:
            raise Refusal(
                _(
                    "{player} is still playing this deal at another table, and a second seat would show its "
                    "cards. That game must end first.",
                    player=f"<@{user}>",
                )
            )
        if table.scenario:
            _check_no_spoiler(deal, past, unix_time)
    team = prospect(deal, pasts, unix_time)
    change.not_new = team.seen
    if not table.begun or change.asker.anyway:
        return
    if change.began:
        _ask_before_the_deal(table, team, known_to_be_late=before.began_late)
    elif not any(past.sat_here for past in pasts.values()):
        _ask_before_a_seat(team, ranked=not (table.scenario or table.began_late or spoiled))


def _ask_before_the_deal(table: Table, team: Prospect, *, known_to_be_late: bool) -> None:
    if not team.new:
        return
    if team.closed:
        if table.deal and not known_to_be_late:
            raise CostsRanking(_("This deal has closed since the lobby opened, so the game is not ranked."))
    elif table.scenario or team.seen:
        seen, new = (listed(f"<@{user}>" for user in users) for users in (team.seen, team.new))
        why = (
            _("This game is not ranked, since it starts from a position.")
            if table.scenario
            else _("This game is not ranked, since its deal is not new to {players}.", players=seen)
        )
        cost = _(
            "It would also use up the one ranked try at deal `{code}` of {players}.",
            code=team.deal.code,
            players=new,
        )
        raise CostsRanking(" ".join((why, cost)))


def _ask_before_a_seat(team: Prospect, *, ranked: bool) -> None:
    if ranked and team.seen:
        raise CostsRanking(_("You have seen this deal, so with you in a seat this team is no longer ranked."))
    if not ranked and team.new and not team.closed:
        raise CostsRanking(
            _(
                "This game is not ranked, and a seat uses up your one ranked try at deal `{code}`.",
                code=team.deal.code,
            )
        )
