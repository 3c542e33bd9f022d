"""Who must do what, as the whole channel may know it."""

from bot.chat.scene import Scene, player_of, who
from bot.host.consent import concerned
from bot.host.table import Consent, Table, Wait
from engine.advisor.danger import could_lose
from engine.moves import Travel
from engine.pieces import HAND_LIMIT
from engine.world import CITY_NAMES
from render import status
from render.steps import steps
from render.words import capital, counted, listed, marked

COULD_LOSE = "🚨 **The next step could lose the game.**"


def _wishes(table: Table, consent: Consent) -> list[str]:
    """The whole plan, or with private hands only the others' part in it: a no must leave no card shown."""
    seen = table.view()
    clauses = steps(seen, consent.moves)
    if seen.open_hands:
        return clauses
    return [
        f"move the {seen.roles[seat]} to {CITY_NAMES[move.to]}" if isinstance(move, Travel) else clause
        for move, clause in zip(consent.moves, clauses, strict=True)
        if (seat := concerned(seen, move)) is not None
    ]


def request_text(table: Table, consent: Consent) -> str:
    asker, awaited = table.position.roles[consent.asker], listed(who(table, seat) for seat in consent.awaited)
    wish = ", then ".join(_wishes(table, consent)) or "take back your latest move"
    why = f", {consent.why}" if consent.why else ""
    return f"🤝 {capital(awaited)}: may the {asker} {wish}{why}?"


def deadline(scene: Scene, waits: list[Wait]) -> str:
    table = scene.table
    times = [wait.due for wait in waits if wait.due is not None and table.players[wait.seat].acting]
    if not times or not table.options.window_seconds or table.frozen_at is not None:
        return ""
    return f" Silence passes {scene.when(min(times))}."


def _line(table: Table, wait: Wait) -> str:
    position, seat = table.position, wait.seat
    if wait.duty == "discard":
        over = counted(table.view().hand_sizes[seat] - HAND_LIMIT, "card")
        return f"🗑️ {capital(who(table, seat))} is {over} over the hand limit, and must discard."
    if wait.duty == "forecast":
        return f"🔮 {capital(who(table, seat))} is ordering the Forecast."
    left = f"{counted(position.actions_left, 'action')} left" if position.actions_left else "no actions left"
    return f"{player_of(table, seat)}, your turn: {left}, in {marked(position.pawns[seat])}."


def waiting_for(scene: Scene) -> list[str]:
    table = scene.table
    if table.status == "shelved":
        return ["🗄️ This game is shelved. `/pandemic resume` brings it back, here or in another channel."]
    lines = ["⏸️ The game is paused. `/pandemic resume` goes on with it."] if table.paused else []
    for wait in table.waits:
        if wait.duty == "turn" and not table.players[wait.seat].acting:
            lines.append(f"Waiting for {who(table, wait.seat)}.")
        elif wait.duty in ("turn", "discard", "forecast"):
            lines.append(_line(table, wait))
    if table.consent:
        lines.append(request_text(table, table.consent))
    if asked := [wait for wait in table.waits if wait.duty == "window"]:
        moment = status.window(table.view())
        if table.is_secret(asked[0]):
            lines.append(f"⚡ Waiting for Event decisions {moment}.")
        else:
            holders = capital(listed(who(table, wait.seat) for wait in asked))
            lines.append(f"⚡ {holders}: play an Event {moment}, or pass?{deadline(scene, asked)}")
        if could_lose(table.view()):
            lines.append(COULD_LOSE)
    if table.vacant_seats:
        lines.append("🪑 A seat is vacant. Take it with **Join**, or fill it with `/pandemic replace`.")
    return lines
