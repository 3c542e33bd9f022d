"""The log in words."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec.structs import replace

from bot.host.log import Entry, Remark
from bot.host.player import User
from bot.host.table import Table
from bot.ui.words import count_words, mention
from engine.facts import EpidemicStruck, Fact, Infected, InfectionDrawn, Spared
from engine.view import View, visible
from render.recap import folded, recap
from render.talk import claimed
from render.words import listed, marked, quoted

_CUT = "… (`/log` has the rest)"
_REMARKS: dict[Remark, str] = {
    "standing-pass": "⏩ A standing pass was used{by}.",
    "missed": "⌛ Time ran out{for_}, so the window passed.",
    "still-away": "⏩ Passed unasked{for_}, after a missed window.",
    "order": "📌 The {role} had a standing order for {cards}.",
    "prepared": "📝 The {role} plays as prepared.",
    "undo": "↩️ The {role}'s latest move was taken back.",
    "declined": "The {role} said no to the {other}{because}.",
    "lapsed": "The {role}'s request lapsed.",
    "withdrawn": "The {role}'s request was withdrawn.",
    "plan-dropped": "The rest of the {role}'s plan is set aside.",
    "shows-cards": "💬 The {role} now plays with their cards on show.",
    "hides-cards": "💬 The {role} no longer shows new cards.",
    "told": "💬 The {role} holds {cards}.",
    "offer": "🤝 The {other} may take {cards} from the {role} without asking.",
    "claim": "📣 The {role}: “{claim}.”",
    "claim-dropped": "📣 The {role} takes back: “{claim}.”",
    "goal": "🎯 The {role}'s goal: {quoted}",
    "why": "🤖 *Why: {text}.*",
    "start-yielded": "The {role} let the {other} start.",
    "seat-taken": "{user} now plays the {role}.",
    "seat-left": "The {role}'s seat is vacant.",
    "deputy": "{user} plays the {role} until its player is back.",
    "computer": "The computer now plays the {role}.",
    "returned": "{user} plays the {role} again.",
    "uncovered": "The stand-in has left, so the {role} is back with {user}.",
    "seat-offered": "The {role}'s seat is offered to {user}.",
    "seat-declined": "The offer of the {role}'s seat was declined.",
    "seat-kept": "The {role}'s seat is no longer on offer.",
    "paused": "⏸️ {user} paused the game.",
    "conceded": "🏳️ The team conceded. The last turns are played out with no actions.",
    "damaged": "⚠️ An entry of this log is damaged in storage.",
    "resumed": "▶️ {user} resumed the game.",
}


def _remark(entry: Entry, seen: View) -> str:
    note = entry.note
    assert note
    if note.remark == "undo" and note.facts:
        return f"↩️ Taken back: {' '.join(recap(visible(note.facts, seen), seen.roles))}"[:300]
    role, other = (None if seat is None else seen.roles[seat] for seat in (note.seat, note.other))
    withdrawn = note.remark == "offer" and other is None
    return ("The {role} no longer offers {cards}." if withdrawn else _REMARKS[note.remark]).format(
        role=role,
        other=other,
        by=f" by the {role}" if role else "",
        for_=f" for the {role}" if role else "",
        cards=listed(map(marked, note.cards)) if note.cards else "",
        claim=claimed(seen, note.claim) if note.claim else "",
        text=note.text,
        because=f": {note.text}" if note.text else "",
        quoted=quoted(note.text),
        user=mention(entry.user) if entry.user else "Somebody",
    )


def lines(entries: Iterable[Entry], seen: View) -> list[str]:
    """What happened, as far as the owner of this View may know it."""

    def kind(entry: Entry) -> tuple[bool, User | None]:
        return entry.note is not None, entry.user if entry.deputy else None

    result = []
    for (notes, deputy), group in groupby((e for e in entries if e.note or not e.undone), kind):
        if notes:
            result += folded(_remark(entry, seen) for entry in group)
        else:
            told = recap(visible((fact for entry in group for fact in entry.facts), seen), seen.roles)
            result += [f"{line} (played by {mention(deputy)})" if deputy else line for line in told]
    return result


def brief(entries: Iterable[Entry], seen: View) -> list[str]:
    """One turn's lines: each automatic pass or reason once, and no claims, which stand on the table."""
    kept: list[Entry] = []
    for entry in (entry for entry in entries if not (entry.note and entry.note.remark == "claim")):
        if entry.note and entry.note.remark == "why":
            kept = [earlier for earlier in kept if earlier.note != entry.note]
        if not (entry.note and entry.note.remark in ("standing-pass", "still-away") and entry in kept):
            kept.append(entry)
    return lines(kept, seen)


def without_spread(entry: Entry) -> Entry:
    """For lines beside the board, which shows where an outbreak's cubes went."""
    before: list[Fact | None] = [None, *entry.facts]
    facts = [
        fact
        for previous, fact in zip(before, entry.facts, strict=False)
        if not isinstance(fact, Infected | Spared) or isinstance(previous, InfectionDrawn | EpidemicStruck)
    ]
    return replace(entry, facts=facts)


def _by_turn(entries: Iterable[Entry], seen: View) -> list[str]:
    result = []
    for turn, group in groupby(entries, lambda entry: entry.turn):
        if told := brief(group, seen):
            result += [f"__Turn {turn}__", *told]
    return result


def catch_up(table: Table, recent: Sequence[Entry], user: User | None, seen: View) -> list[str]:
    """This turn and the last, and everything else since this person's last move before them."""
    older = [entry for entry in recent if entry.turn < table.turn - 1]
    acted = [
        n for n, entry in enumerate(recent) if entry.move and entry.user == user and entry.turn < table.turn
    ]
    first = len(older) if user is None else min(acted[-1] + 1 if acted else 0, len(older))
    return _by_turn(recent[first:], seen)


def since_their_move(recent: Sequence[Entry], user: User, seen: View) -> list[str]:
    acted = [n for n, entry in enumerate(recent) if entry.move and entry.user == user and not entry.undone]
    return _by_turn(recent[acted[-1] + 1 if acted else 0 :], seen)


def latest(told: Sequence[str], limit: int) -> str:
    """As many of the last lines as fit."""
    kept = list(told)
    while kept and len("\n".join(kept)) > limit - len(_CUT) - 1:
        del kept[0]
    return "\n".join(kept if len(kept) == len(told) else [_CUT, *kept])


def latest_words(told: Sequence[str], most: int) -> list[str]:
    """As many of the last lines as fit in so many words."""
    if count_words(*told) <= most:
        return list(told)
    kept = list(told)
    while kept and count_words(_CUT, *kept) > most:
        del kept[0]
    return [_CUT, *kept] if count_words(_CUT) <= most else []
