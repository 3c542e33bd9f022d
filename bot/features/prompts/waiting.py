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
from bot.host.clocks import closing_time
from bot.host.duties import Duty, Wait
from bot.host.table import Table
from bot.ui.scene import Scene, deadline
from bot.ui.words import addressed, mention, player_of, who
from engine.advisor.danger import could_lose
from engine.pieces import Seat
from render import status
from render.words import capital, listed


def _people(table: Table, waits: Iterable[Wait]) -> str:
    return listed(mention(user) for wait in waits if (user := table.person(wait)))


def _turn(table: Table, seat: Seat) -> str:
    if not table.players[seat].acting:
        return f"Waiting for {who(table, seat)}."
    spent = "" if table.position.actions_left else " Your actions are spent."
    return f"{player_of(table, seat)}, your turn as the **{table.position.roles[seat]}**.{spent}"


def _question(scene: Scene, duty: Duty, waits: list[Wait]) -> str:
    table = scene.table
    match duty:
        case "turn":
            return _turn(table, waits[0].seat)
        case "discard":
            return "\n".join(discard_text(table, wait.seat) for wait in waits)
        case "forecast":
            return f"🔮 {capital(who(table, waits[0].seat))} is ordering the Forecast."
        case "window":
            holders = capital(listed(addressed(table, wait.seat) for wait in waits))
            return (
                f"⚡ {holders}, play an Event {status.window(table.view())}, or pass?{deadline(scene, waits)}"
            )
        case "consent":
            assert table.consent
            return request_text(table, table.consent) + deadline(scene, waits, "The request lapses")
        case "go-ahead":
            return plan_text(table, waits[0].seat)
        case "vote":
            return f"{votes_text(table)} {_people(table, waits)}: agree with `/pandemic abandon`, or play on."
        case "away-vote":
            return (
                f"{votes_text(table)} {_people(table, waits)}, you are away but have a say for three days: "
                "agree with `/pandemic abandon`, or come back with `/pandemic join`."
            )
        case "seat-offer":
            return "\n".join(offer_text(table, wait) for wait in waits)
        case "begin":
            return "Every seat is taken, so one of you can press **Begin**."
        case "invitation":
            return f"✉️ {_people(table, waits)}, you are invited. **Join** takes a seat."
        case "last-call":
            closes = scene.when(closing_time(table))
            return f"⏳ This lobby closes {closes}, unless you **Begin** or **Keep it open**."
        case "look":
            return ""  # It is part of the line for the window.
        case _:
            assert_never(duty)


def _has_a_line(table: Table, wait: Wait) -> bool:
    """A vote to concede stands with the reason for it instead."""
    if wait.duty in ("vote", "away-vote"):
        return bool(table.abandon_votes) and table.person(wait) not in table.abandon_votes
    return not table.is_secret(wait)


def waiting_for(scene: Scene) -> list[str]:
    table = scene.table
    if table.status == "shelved":
        vote = [f"{votes_text(table)} Agree with `/pandemic abandon`."] if table.abandon_votes else []
        return [
            "🗄️ This game is shelved. `/pandemic resume` brings it back, here or in another channel.",
            *vote,
        ]
    lines = ["⏸️ The game is paused. `/pandemic resume` goes on with it."] if table.paused else []
    lines += [lock_text(table)] * table.locked
    # A request holds up everything else, so it comes first.
    named = sorted((w for w in table.waits if _has_a_line(table, w)), key=lambda w: w.duty != "consent")
    for duty, waits in groupby(named, lambda wait: wait.duty):
        lines.append(_question(scene, duty, list(waits)))
    window = table.begun and table.window_open
    if window and not table.options.open_hands:
        look = " Everyone, press **My hand** to see whether you are asked." * table.this_window.roll_call
        lines.append(f"⚡ Waiting for Event decisions {status.window(table.view())}.{look}")
    if window and could_lose(table.view()):
        lines.append(COULD_LOSE)
    lines += hopeless_lines(table)
    if table.vacant_seats:
        lines.append("🪑 A seat is vacant. Take it with **Join**, or fill it with **Replace…**.")
    return [*filter(None, lines), *unattended(table)]
