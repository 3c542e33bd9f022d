"""The log in words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from bot.host.log import Entry, Note, Remark
from bot.host.player import User
from bot.host.table import Table
from bot.ui.shortening import shortened
from bot.ui.words import count_words, mention
from engine.facts import EpidemicStruck, Fact, Infected, InfectionDrawn, Spared
from engine.language import Lazy, _, lazy, listed, role_name
from engine.view import View, visible
from render.reasons import explained
from render.recap import folded, recap
from render.talk import claimed
from render.words import marked, quoted

_CUT = lazy("… (`/log` has the rest)")
_REMARKS: dict[Remark, Lazy] = {
    "standing-pass": lazy("⏩ A standing pass was used by {roles:the}."),
    "missed": lazy("⌛ Time ran out for {role:the}, so the window passed."),
    "still-away": lazy("⏩ Passed unasked for {role:the}, after a missed window."),
    "order": lazy("📌 {role:The} had a standing order for {cards}."),
    "prepared": lazy("📝 {role:The} plays as prepared."),
    "undo": lazy("↩️ {role:The}'s latest move was taken back."),
    "declined": lazy("{role:The} said no to {other_role:the}."),
    "lapsed": lazy("{role:The}'s request lapsed."),
    "withdrawn": lazy("{role:The}'s request was withdrawn."),
    "plan-dropped": lazy("The rest of {role:the}'s plan is set aside."),
    "shows-cards": lazy("💬 {role:The} now plays with their cards on show."),
    "hides-cards": lazy("💬 {role:The} no longer shows new cards."),
    "told": lazy("💬 {role:The} holds {cards}."),
    "offer": lazy("🤝 {other_role:The} may take {cards} from {role:the} without asking."),
    "claim": lazy("📣 {role:The}: “{claim}.”"),
    "claim-dropped": lazy("📣 {role:The} takes back: “{claim}.”"),
    "goal": lazy("🎯 {role:The}'s goal: {goal}"),
    "why": lazy("🤖 *Why: {reason}.*"),
    "start-yielded": lazy("{role:The} let {other_role:the} start."),
    "seat-taken": lazy("{player} now plays {roles:the}."),
    "seat-left": lazy("{role:The}'s seat is vacant."),
    "deputy": lazy("{player} plays {role:the} until its player is back."),
    "computer": lazy("The computer now plays {roles:the}."),
    "returned": lazy("{player} plays {role:the} again."),
    "uncovered": lazy("The stand-in has left, so {role:the} is back with {player}."),
    "seat-offered": lazy("{role:The}'s seat is offered to {player}."),
    "seat-declined": lazy("The offer of {role:the}'s seat was declined."),
    "seat-kept": lazy("{role:The}'s seat is no longer on offer."),
    "paused": lazy("⏸️ {player} paused the game."),
    "conceded": lazy("🏳️ The team conceded. The last turns are played out with no actions."),
    "damaged": lazy("⚠️ An entry of this log is damaged in storage."),
    "resumed": lazy("▶️ {player} resumed the game."),
}
_WITHOUT_A_SEAT: dict[Remark, Lazy] = {
    "standing-pass": lazy("⏩ A standing pass was used."),
    "missed": lazy("⌛ Time ran out, so the window passed."),
    "still-away": lazy("⏩ Passed unasked, after a missed window."),
}
_DECLINED_BECAUSE = lazy("{role:The} said no to {other_role:the}: {reason}.")
_NO_OFFER = lazy("{role:The} no longer offers {cards}.")
_OF_SEVERAL = ("standing-pass", "seat-taken", "computer")
"""A run of these is one line, with all its `{roles}`."""


def _wording(note: Note) -> Lazy:
    if note.remark == "offer" and note.other is None:
        return _NO_OFFER
    if note.remark == "declined" and (note.why or note.text):
        return _DECLINED_BECAUSE
    if note.seat is None and note.remark in _WITHOUT_A_SEAT:
        return _WITHOUT_A_SEAT[note.remark]
    return _REMARKS[note.remark]


def _remark(entry: Entry, seen: View, roles: str = "") -> str:
    note = entry.note
    assert note
    if note.remark == "undo" and note.facts:
        move = " ".join(recap(visible(note.facts, seen), seen.roles))
        return shortened(_("↩️ Taken back: {move}", move=move), 300)
    role, other = ("" if seat is None else role_name(seen.roles[seat]) for seat in (note.seat, note.other))
    return _wording(note)(
        role=role,
        other_role=other,
        roles=roles,
        cards=listed(map(marked, note.cards)) if note.cards else "",
        claim=claimed(seen, note.claim) if note.claim else "",
        reason=explained(seen, note.why or note.text),
        goal=quoted(note.text),
        player=mention(entry.user) if entry.user else _("Somebody"),
    )


def _remarks(entries: Iterable[Entry], seen: View) -> Iterator[str]:
    def shared(entry: Entry) -> tuple[Remark, User | None] | None:
        note = entry.note
        if note and note.seat is not None and note.remark in _OF_SEVERAL:
            return note.remark, entry.user if note.remark == "seat-taken" else None
        return None

    for several, group in groupby(entries, shared):
        run = list(group)
        if several:
            seats = dict.fromkeys(entry.note.seat for entry in run if entry.note)
            line = _remark(run[0], seen, listed(role_name(seen.roles[s]) for s in seats if s is not None))
            yield f"{line} (×{len(run)})" if len(run) > len(seats) else line
        else:
            yield from folded(_remark(entry, seen) for entry in run)


def lines(entries: Iterable[Entry], seen: View) -> list[str]:
    """What happened, as far as the owner of this View may know it."""

    def kind(entry: Entry) -> tuple[bool, User | None]:
        return entry.note is not None, entry.user if entry.deputy else None

    result: list[str] = []
    for (notes, deputy), group in groupby((e for e in entries if e.note or not e.undone), kind):
        if notes:
            result += _remarks(group, seen)
        else:
            told = recap(visible((fact for entry in group for fact in entry.facts), seen), seen.roles)
            if deputy:
                told = [_("{move} (played by {player})", move=line, player=mention(deputy)) for line in told]
            result += told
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
            result += ["__" + _("Turn {number}", number=turn) + "__", *told]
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
    while kept and len("\n".join(kept)) > limit - len(_CUT()) - 1:
        del kept[0]
    return "\n".join(kept if len(kept) == len(told) else [_CUT(), *kept])


def latest_words(told: Sequence[str], most: int) -> list[str]:
    """As many of the last lines as fit in so many words."""
    if count_words(*told) <= most:
        return list(told)
    kept = list(told)
    while kept and count_words(_CUT(), *kept) > most:
        del kept[0]
    return [_CUT(), *kept] if count_words(_CUT()) <= most else []
