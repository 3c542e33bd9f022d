"""Who must do what, as the whole channel may know it."""

from collections.abc import Iterable
from itertools import groupby
from typing import assert_never

from bot.features.concede.voting import hopeless_lines
from bot.features.consent.asking import request_text
from bot.features.directory.cards import lock_text
from bot.features.events.passing import COULD_LOSE
from bot.features.seats.leaving import offer_text
from bot.features.seats.replacing import unattended
from bot.features.seats.stopping import votes_text
from bot.features.talk.computers import plan_text
from bot.features.turn.discarding import discard_text
from bot.host.clocks import closing_time, is_thinking
from bot.host.duties import Duty, Wait
from bot.host.table import Table
from bot.ui.scene import Scene, deadline
from bot.ui.words import COMPILING, addressed, mention, player_of, who
from engine.advisor.danger import could_lose
from engine.language import _, capital, lazy, listed, role_name
from engine.pieces import Seat
from render import status

# Translators: {in_time} is a timestamp that reads such as "in 5 minutes".
_LAPSES = lazy("The request lapses {in_time}.")


def _people(table: Table, waits: Iterable[Wait]) -> str:
    return listed(mention(user) for wait in waits if (user := table.person(wait)))


def _turn(table: Table, seat: Seat) -> str:
    if not table.players[seat].acting:
        return _("Waiting for {who}.", who=who(table, seat))
    role = role_name(table.position.roles[seat])
    text = _("{player}, your turn as the **{role}**.", player=player_of(table, seat), role=role)
    return text if table.position.actions_left else text + " " + _("Your actions are spent.")


def _question(scene: Scene, duty: Duty, waits: list[Wait]) -> str:
    table = scene.table
    match duty:
        case "turn":
            return _turn(table, waits[0].seat)
        case "discard":
            return "\n".join(discard_text(table, wait.seat) for wait in waits)
        case "forecast":
            return _("🔮 {who:The} is ordering the Forecast.", who=who(table, waits[0].seat))
        case "window":
            holders = capital(listed(addressed(table, wait.seat) for wait in waits))
            when = status.window(table.view())
            text = _("⚡ {players}, play an Event {when}, or pass?", players=holders, when=when)
            return text + deadline(scene, waits)
        case "consent":
            assert table.consent
            return request_text(table, table.consent) + deadline(scene, waits, _LAPSES)
        case "go-ahead":
            return plan_text(table, waits[0].seat)
        case "vote":
            return (
                votes_text(table)
                + " "
                + _("{players}: agree with `/pandemic abandon`, or play on.", players=_people(table, waits))
            )
        case "away-vote":
            text = _(
                "{players}, you are away but have a say for three days: "
                "agree with `/pandemic abandon`, or come back with `/pandemic join`.",
                players=_people(table, waits),
            )
            return f"{votes_text(table)} {text}"
        case "seat-offer":
            return "\n".join(offer_text(table, wait) for wait in waits)
        case "begin":
            return _("Every seat is taken, so one of you can press **Begin**.")
        case "invitation":
            return _("✉️ {players}, you are invited. **Join** takes a seat.", players=_people(table, waits))
        case "last-call":
            closes = scene.when(closing_time(table))
            return _(
                "⏳ This lobby closes {in_time}, unless you **Begin** or **Keep it open**.", in_time=closes
            )
        case "look":
            return ""  # It is part of the line for the window.
        case _:
            assert_never(duty)


def _has_a_line(table: Table, wait: Wait) -> bool:
    """A vote to concede stands with the reason for it instead."""
    if wait.duty in ("vote", "away-vote"):
        return bool(table.abandon_votes) and table.person(wait) not in table.abandon_votes
    return not table.is_secret(wait)


def _questions(scene: Scene, waits: Iterable[Wait]) -> list[str]:
    """A request holds up everything else, so it comes first."""
    named = sorted((w for w in waits if _has_a_line(scene.table, w)), key=lambda w: w.duty != "consent")
    return [_question(scene, duty, list(same)) for duty, same in groupby(named, lambda wait: wait.duty)]


def _troubles(table: Table) -> list[str]:
    lines = hopeless_lines(table)
    if table.vacant_seats:
        lines.append(_("🪑 A seat is vacant. Take it with **Join**, or fill it with **Replace…**."))
    return [*lines, *unattended(table)]


def besides_play(scene: Scene) -> list[str]:
    """Votes and seats, of which neither a turn nor a prompt tells."""
    waits = (wait for wait in scene.table.waits if wait.duty in ("vote", "away-vote", "seat-offer"))
    return [*_questions(scene, waits), *_troubles(scene.table)]


def waiting_for(scene: Scene, *, roll_call: bool = True) -> list[str]:
    """A page that would show its reader's own prompt needs no `roll_call`."""
    table = scene.table
    if table.status == "shelved":
        vote = [votes_text(table) + " " + _("Agree with `/pandemic abandon`.")] if table.abandon_votes else []
        return [
            _("🗄️ This game is shelved. `/pandemic resume` brings it back, here or in another channel."),
            *vote,
        ]
    lines = [_("⏸️ The game is paused. `/pandemic resume` goes on with it.")] if table.paused else []
    lines += [lock_text(table)] * table.locked
    lines += _questions(scene, table.waits)
    if scene.computer_compiling and any(is_thinking(table, wait) for wait in table.waits):
        lines.append(COMPILING())
    window = table.begun and table.window_open
    if window and not table.options.open_hands:
        lines.append(_("⚡ Waiting for Event decisions {when}.", when=status.window(table.view())))
        if roll_call and table.this_window.roll_call:
            lines[-1] += " " + _("Everyone, press **My hand** to see whether you are asked.")
    if window and could_lose(table.view()):
        lines.append(COULD_LOSE())
    return [*filter(None, lines), *_troubles(table)]
