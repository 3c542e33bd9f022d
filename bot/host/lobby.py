"""From an empty channel to the deal."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from bot.host import requests
from bot.host.change import Change
from bot.host.clocks import last_call_time
from bot.host.deals import Deal, new_deal
from bot.host.moves import make
from bot.host.options import ABOUT, Options
from bot.host.player import MOST_SEATS, Player, User
from bot.host.scenario import Scenario
from bot.host.status import move
from bot.host.table import NoSeat, Table, Within
from engine.deal import deal, with_hands
from engine.language import ENGLISH, LANGUAGES, _, ngettext, role_name
from engine.pieces import DIFFICULTIES, Role, Seat
from engine.refusal import Refusal


class Team(NamedTuple):
    """For a new lobby. Only whoever opens it is seated, since the others have not said yes."""

    players: list[Player]
    invited: dict[User, dict[Seat, Role | None]]
    """Each with the seats and roles that their yes gives them."""

    @classmethod
    def of(cls, players: list[Player], opener: User) -> "Team":
        team = cls([player for player in players if player.user in (None, opener)], {})
        for seat, player in enumerate(players):
            if player.user and player.user != opener:
                team.invited.setdefault(player.user, {})[seat] = player.role
        return team


class NewLobby(NamedTuple):
    options: Options
    players: list[Player]
    thread: int | None = None
    """Made for it, in the channel that asked."""
    private: bool = False
    """Whether that thread is."""
    note: str = ""
    """For its opener alone."""
    deal: Deal | None = None
    daily: bool = False
    scenario: Scenario | None = None
    invited: Mapping[User, Mapping[Seat, Role | None]] = {}
    """Each with the seats that their yes gives them."""
    within: Within | None = None
    """If a thread asked for it."""
    threadless: bool = False
    language: str | None = None
    """By default its opener's."""


def own_options(table: Table) -> Options:
    """As its people set them, for the next table."""
    roles = table.own_roles or ("dealt" if table.scenario else table.options.roles)
    return replace(table.options, roles=roles, hands=None if table.opened_hands else table.options.hands)


def new_table(game: int, guild: int, channel: int, new: NewLobby, now: float, unix_time: float) -> Table:
    table = Table(game, guild, channel, new.options, new.players, now, language=new.language or ENGLISH)
    if new.thread:
        table.channel, table.private = new.thread, new.private
        table.parent = new.within.parent if new.within else channel
    else:
        table.within, table.threadless = new.within, new.threadless
    table.deal, table.daily, table.scenario = new.deal, new.daily, new.scenario
    _invite(table, new.invited)
    _prepare(table, unix_time)
    return table


def _invite(table: Table, guests: Mapping[User, Mapping[Seat, Role | None]]) -> None:
    table.invited += guests
    table.invited_to |= {guest: list(seats) for guest, seats in guests.items()}
    table.invited_as |= {guest: list(seats.values()) for guest, seats in guests.items()}


def _prepare(table: Table, unix_time: float) -> None:
    """Fit a new lobby to the deal, the position or the roles that it comes with."""
    table.began_late = table.deal is not None and table.deal.is_closed(unix_time)
    if table.scenario or any(player.role for player in table.players):
        table.own_roles = table.options.roles
        table.options = replace(table.options, roles="chosen")
    if table.scenario:
        table.options = table.scenario.fitted(table.options)


def rematch(old: Table, user: User, same_roles: bool) -> tuple[Options, Team]:
    """The options and seats for a new lobby after a game."""
    if old.status == "lobby":
        raise Refusal(_("This game is still going: its lobby is open, and **Join** takes a seat in it."))
    if old.holds_channel:
        raise Refusal(_("This game is still going. A rematch comes after it."))
    if not old.seats_of(user):
        raise Refusal(_("Only its players can ask for a rematch. `/pandemic start` opens a new game."))
    if old.guided:
        return Options(), Team([Player(user), Player(computer=True)], {})
    roles = old.current.roles if old.current and same_roles else [None] * len(old.players)
    players = [
        Player(user=person, computer=person is None, role=role)
        for player, role in zip(old.players, roles, strict=True)
        if (person := player.user or player.deputy) or player.computer
    ]
    if all(player.user != user for player in players):
        # They only stood in. At a full table they take the place of the one they stood in for.
        if len(players) == MOST_SEATS:
            players[old.seats_of(user)[0]].user = user
        else:
            players.append(Player(user))
    return own_options(old), Team.of(players, user)


def check_lobby(table: Table) -> None:
    if table.status != "lobby":
        raise Refusal(_("The game has already begun."))


def fixed_by_the_deal(table: Table) -> tuple[str, ...]:
    """The options that a lobby cannot change, because its deal or its position is known."""
    return ("difficulty", "roles") if table.fixed else ("roles",) if table.daily else ()


def _decided(table: Table, name: str) -> str:
    """Why one of those cannot change."""
    if table.scenario:
        return (
            _("The position decides the roles.")
            if name == "roles"
            else _("The position decides the difficulty.")
        )
    if name == "roles":
        return _("The deal decides the roles. `/pandemic start` without `deal:` lets you choose.")
    return _("The deal decides the difficulty. `/pandemic start` without `deal:` lets you choose.")


def _seats_needed(table: Table) -> str:
    needed, seated = table.most_seats, len(table.players)
    if table.scenario:
        return ngettext(
            "This position is for {n} seat, and the table has {number}.",
            "This position is for {n} seats, and the table has {number}.",
            needed,
            number=seated,
        )
    return ngettext(
        "This deal is for {n} seat, and the table has {number}.",
        "This deal is for {n} seats, and the table has {number}.",
        needed,
        number=seated,
    )


def _seat(table: Table, player: Player) -> None:
    if table.fixed and len(table.players) >= table.most_seats:
        if table.scenario:
            raise Refusal(
                ngettext(
                    "This position has {n} seat, and it is taken.",
                    "This position has {n} seats, and all are taken.",
                    table.most_seats,
                )
            )
        raise Refusal(
            ngettext(
                "This deal has {n} seat, and it is taken.",
                "This deal has {n} seats, and all are taken.",
                table.most_seats,
            )
        )
    if len(table.players) == MOST_SEATS:
        raise Refusal(_("All four seats are taken."))
    table.players.append(player)


def join(change: Change) -> None:
    if change.seats:
        raise Refusal(_("You already have a seat. To play a second one, press **Extra seat**."))
    table, user = change.table, change.asker.user
    free = table.free_roles if table.options.roles == "chosen" else []
    old_seats = table.invited_to.get(user or 0, [])
    awaited = [seat for guest, seats in table.invited_to.items() if guest != user for seat in seats]
    for role, seat in zip_longest(table.invited_as.get(user or 0, [None]), old_seats):
        _seat(table, Player(user, role=role if role in free else None))
        if seat is not None:  # The order of the seats decides who gets which of a deal's roles.
            table.players.insert(seat - sum(each < seat for each in awaited), table.players.pop())
        if not table.free_seats:
            break


def leave(change: Change) -> None:
    seats = change.own_seats()
    change.table.players = [player for seat, player in enumerate(change.table.players) if seat not in seats]
    if not change.table.people:
        change.table.status = "abandoned"


def drop(change: Change, request: requests.Drop) -> None:
    table, user = change.table, request.user
    if table.status != "lobby":
        raise Refusal(_("The game has begun. `/pandemic replace` gives an absent player's seat away."))
    if user == change.asker.user:
        raise Refusal(_("That is you. Press **Leave** instead."))
    if change.asker.user != (table.opener or next(iter(table.people), None)) and not change.asker.moderator:
        raise Refusal(_("Only whoever opened this lobby, or a moderator, can drop somebody."))
    if user not in table.known:
        raise Refusal(_("That person is neither seated nor invited here."))
    table.invited = [guest for guest in table.invited if guest != user]
    table.players = [player for player in table.players if player.user != user]
    if not table.people:
        table.status = "abandoned"


def keep_open(change: Change, _request: requests.KeepOpen) -> None:
    """Like any request of its people, it starts the lobby's time anew."""
    check_lobby(change.table)
    change.check_seated()


def add_seat(change: Change, request: requests.AddSeat) -> None:
    check_lobby(change.table)
    change.check_seated()
    change.check_fresh()
    _seat(change.table, Player(computer=True) if request.computer else Player(user=change.asker.user))
    change.table.decision += 1


def remove_computer(change: Change, _request: requests.RemoveComputer) -> None:
    table = change.table
    check_lobby(table)
    change.check_seated()
    change.check_fresh()
    computers = [seat for seat, player in enumerate(table.players) if player.computer]
    if not computers:
        raise Refusal(_("There is no computer at this table."))
    del table.players[computers[-1]]
    table.decision += 1


def choose_role(change: Change, request: requests.ChooseRole) -> None:
    table = change.table
    check_lobby(table)
    if table.options.roles != "chosen":
        raise Refusal(_("Roles are dealt at this table. Change that setting to choose them."))
    mine = [table.players[seat] for seat in change.own_seats()]
    if any(player.role is request.role for player in table.players):
        raise Refusal(_("The {role} is already taken.", role=role_name(request.role)))
    if request.role not in table.free_roles:
        raise Refusal(_("This position has no {role}.", role=role_name(request.role)))
    # A person with several seats fills them in turn; after that the oldest choice gives way.
    roles = [*(player.role for player in mine if player.role), request.role][-len(mine) :]
    for player, role in zip(mine, roles, strict=False):
        player.role = role


def check_may_choose_deal(table: Table, user: User | None) -> None:
    check_lobby(table)
    if not table.seats_of(user):
        raise NoSeat
    if table.fixed:
        if table.scenario:
            raise Refusal(
                _("This lobby was opened for its position. `/pandemic start` opens one for another.")
            )
        raise Refusal(_("This lobby was opened for its deal. `/pandemic start` opens one for another."))


def choose_deal(change: Change, request: requests.ChooseDeal) -> None:
    table, user = change.table, change.asker.user
    check_may_choose_deal(table, user)
    assert user
    if request.daily and not table.daily:
        configure(change, requests.Configure({"roles": "dealt"}))
        # The others joined a game that cost them nothing, and this one uses up their ranked try.
        table.players, others = Team.of(table.players, user)
        _invite(table, others)
    if request.thread:
        move(table, request.thread, request.parent)
        change.repost = True
    table.daily = request.daily


def configure(change: Change, request: requests.Configure) -> None:
    table = change.table
    change.check_seated_or_moderator()
    for name, value in request.changes.items():
        if name == "language" and value in LANGUAGES:
            table.language = value
            continue
        if name not in ABOUT:
            raise Refusal(_("That is not one of the table's settings."))
        if ABOUT[name].fixed_at_the_deal and table.status != "lobby":
            # Translators: {setting} is the English name of a command's option.
            raise Refusal(_("The {setting} setting cannot change once the game has begun.", setting=name))
        if name in fixed_by_the_deal(table) and value != table.option(name):
            raise Refusal(_decided(table, name))
        if name == "roles" and value != table.options.roles:
            table.own_roles = None
        try:
            table.options = msgspec.convert(asdict(table.options) | {name: value}, Options)
        except msgspec.ValidationError:
            raise Refusal(
                _("That is not one of the values that the {setting} setting takes.", setting=name)
            ) from None
    if table.options.roles == "dealt":
        for player in table.players:
            player.role = None


def begin(change: Change, _request: requests.Begin) -> None:
    table = change.table
    check_lobby(table)
    change.check_seated()
    if table.fixed and len(table.players) != table.most_seats:
        remedy = _("Somebody must press **Leave**, or **Remove computer**.")
        if len(table.players) < table.most_seats:
            remedy = _("Wait for a teammate, or press **Add computer** or **Extra seat**.")
        raise Refusal(" ".join((_seats_needed(table), remedy)))
    if len(table.players) < 2:
        raise Refusal(
            _("A game needs two seats. Wait for a teammate, or press **Add computer** or **Extra seat**.")
        )
    if table.opens_hands:
        table.options, table.opened_hands = replace(table.options, hands="open"), True
    table.status, table.turn, change.began = "playing", 1, True
    if table.scenario:
        _set_up(change, table.scenario)
    else:
        _deal(change)
    table.abandon_votes.clear()
    table.step_began = table.decision = table.decision + 1


def tidy(change: Change) -> None:
    """After every request, whether or not the table is still a lobby."""
    table = change.table
    people = table.people if table.status == "lobby" else []
    if table.opener not in people:
        table.opener = next(iter(people), None)
    if change.finished:
        table.touched, table.ended_at = change.now, change.surroundings.unix_time
    table.closing = table.status == "lobby" and change.now >= last_call_time(table)


def _set_up(change: Change, scenario: Scenario) -> None:
    """Of the roles that nobody chose, people get those that are up soonest."""
    table, roles = change.table, scenario.roles
    table.start = table.current = with_hands(scenario.start, open_hands=table.options.open_hands)
    if scenario.moves:
        make(change, scenario.moves)
        table.this_turn.checkpoints.clear()
    spare = sorted(table.free_roles, key=lambda role: (roles.index(role) - table.state.active) % len(roles))
    for player in sorted(table.players, key=lambda player: player.computer):
        player.role = player.role or spare.pop(0)
    table.players.sort(key=lambda player: roles.index(player.role))


def _deal(change: Change) -> None:
    table, around, options = change.table, change.surroundings, change.table.options
    if around.prepared:
        table.deal, opening = around.prepared
        table.start = table.current = with_hands(opening, open_hands=options.open_hands)
        table.began_late = table.deal.is_closed(around.unix_time)
        return
    spare = table.free_roles
    around.rng.shuffle(spare)
    roles = [player.role or spare.pop() for player in table.players]
    epidemics = DIFFICULTIES[options.difficulty]
    table.start = table.current = deal(roles, epidemics, around.rng, open_hands=options.open_hands)
    table.deal = new_deal(around.rng, options.difficulty, len(roles))
