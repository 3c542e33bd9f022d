"""Random people at a table: mostly sensible, often not."""

from typing import get_args

from benchmarks.players.random_moves import legal_move
from bot.host import requests as r
from bot.host.clocks import next_deadline
from bot.host.computer_talk import owes_need
from bot.host.player import UNTIL
from bot.host.windows import ORDERABLE
from engine import moves
from engine.advisor.talk import Claim, ClaimKind, Errand, Need
from engine.advisor.why import Reason, Why
from engine.legal import legal_actions, legal_events
from engine.pieces import Role
from engine.world import NEIGHBORS, members
from tests.bot.host.table_driver import COMPUTER, STRANGER, A, B, C, D

WHY = Why((Reason("win"),))
USERS = (A, B, C, D, STRANGER)
SETTINGS = {
    "pace": ["live", "by-post"],
    "prompts": ["every", "when-it-matters"],
    "advice": ["free", "free", "by-invitation"],
    "window": [0, 30, None, None, -5],
    "reminder": [0, 30, None],
    "computers": ["at-once", "show-plan"],
    "hands": ["open", "private"],
}


def answer_to(table, wait, rng):
    """What the awaited seat may well do."""
    state = table.state
    if wait.duty == "consent":
        return r.Answer(table.consent.number, rng.random() < 0.7)
    if wait.duty == "go-ahead":
        hint = r.Suggest(tuple(legal_actions(state)[:1]))
        return rng.choice([r.AnswerPlan(table.this_window.plan.number, rng.random() < 0.9)] * 3 + [hint])
    if (plan := table.this_window.plan) and plan.suggestion and wait.duty == "turn":
        return r.Weighed(plan.suggestion.number, rng.random() < 0.5, WHY)
    if wait.duty == "window":
        events = legal_events(state, wait.seat) if rng.random() < 0.1 else []
        return r.Play((rng.choice(events),)) if events else r.Pass(rng.choice(UNTIL))
    if wait.duty == "forecast":
        return r.Play((moves.Arrange(tuple(rng.sample(state.infection_deck[:6], 6))),))
    if wait.duty == "discard":
        return r.Play((moves.Discard(wait.seat, members(state.hands[wait.seat])[0]),))
    if table.needs_goal:
        return r.StateGoal("Cure something")
    if table.this_turn.suggestions:
        return rng.choice([r.InviteAdvice(), r.Adopt(table.this_turn.suggestions[0].number), r.EndTurn(True)])
    if not legal_actions(state) or rng.random() < 0.3:
        return r.EndTurn(rng.random() < 0.7, rng.choice(UNTIL))
    move = legal_move(state, rng)
    return r.Play((rng.choice(legal_actions(state)) if move == moves.Draw() else move,))


def stroll(table, seat, rng):
    """Four drives from where the pawn stands."""
    city = table.state.pawns[seat]
    return tuple(moves.Drive(seat, city := rng.choice(NEIGHBORS[city])) for _ in range(4))


def anything(table, user, rng):
    seat, card, number = rng.randint(-1, 4), rng.randint(-1, 55), table.serial - rng.randint(0, 1)
    steps = (moves.Take(card, seat),)
    if table.current:
        card = rng.choice([card, *members(sum(table.state.hands[own] for own in table.seats_of(user)))])
        steps = tuple(
            rng.choice([legal_move(table.state, rng)] * 4 + [moves.Take(card, seat), moves.Give(card, seat)])
            for _ in range(rng.choice([1, 1, 1, 2]))
        )
    name, successor = rng.choice(list(SETTINGS)), rng.choice([*USERS, COMPUTER])
    kind, own = rng.choice(get_args(ClaimKind)), rng.choice(table.seats_of(user) or [seat])
    claim = Claim(kind, own, rng.choice([card, rng.randrange(4)]), rng.choice([seat, None]))
    common = [
        *(r.MakeClaim(claim), r.MakeClaim(claim), r.DropClaim(own, kind), r.AnswerPlan(number, True)),
        *(r.Play(steps), r.Play(steps), r.Suggest(steps), r.Adopt(number), r.Undo(), r.Undo()),
        *(r.Answer(number, True), r.Withdraw(number), r.Pass(rng.choice(UNTIL), True), r.CancelPass()),
        *(r.Consider(), r.Order(rng.choice([card, *ORDERABLE]), rng.random() < 0.8), r.EndTurn()),
        *(r.Offer(card, rng.choice([seat, None])), r.Tell((card,)), r.StateGoal("Win"), r.InviteAdvice()),
        *(r.Configure({name: rng.choice(SETTINGS[name])}), r.Repost(), r.Appear(rng.random() < 0.5)),
        *(r.Play(steps, None, "window", True), r.Answer(number, True, True)),
        r.ForThisGame(*(rng.choice([None, *each]) for each in ([False, True], ["every"], [False, True]))),
    ]
    if table.current and own in table.state.seats:
        common += [
            r.Prepare(own, each, rng.random() < 0.3, True) for each in (steps, stroll(table, own, rng))
        ]
    of_a_lobby = [r.AddSeat(rng.random() < 0.5), r.RemoveComputer(), r.ChooseRole(rng.choice(list(Role)))]
    of_a_lobby += [r.ChooseDeal(rng.random() < 0.5), r.Learn()]
    rare = [
        *(r.Leave(rng.choice([successor, None]), rng.random() < 0.5), r.Leave(successor, True)),
        *(r.Replace(seat, successor), r.Pause(), r.Forget(), r.Abandon(), r.Concede(True)),
        *(r.AnswerSeatOffer(rng.random() < 0.7), r.TakeBackSeatOffer(), r.Departures()),
        *(r.Join(), r.Begin(), r.Resume(3), r.YieldStart(), r.TakeHint(), rng.choice(of_a_lobby)),
    ]
    if table.status == "lobby" and rng.random() < 0.5:
        return rng.choice(of_a_lobby)
    return rng.choice(rare if rng.random() < 0.08 else common)


def visit(game, rng):
    """The next asker and request. It may move the clock on to a deadline."""
    table, chance = game.table, rng.random()
    somebody = rng.choice(table.people or USERS)
    offers = [wait for wait in table.waits if wait.duty == "seat-offer"]
    if offers and rng.random() < 0.1:
        if rng.random() < 0.3:
            return r.Asker(table.players[offers[0].seat].user or somebody), r.TakeBackSeatOffer()
        return r.Asker(table.person(offers[0])), r.AnswerSeatOffer(rng.random() < 0.5)
    if table.consent and table.consent.user and rng.random() < 0.1:
        return r.Asker(table.consent.user), r.EndAfter(table.consent.number, True)
    if chance < 0.05 and table.waits:
        game.now = max(game.now, next_deadline(table) or 0)
        return r.Asker(), r.Tick()
    if chance < 0.07:
        reach = r.Reach(rng.choice(["open", "open", "open", "blocked", "gone"]))
        if rng.random() < 0.2:
            return r.Asker(), r.ThreadLock(table.channel, not table.locked)
        return r.Asker(), rng.choice([reach, r.DmFailed(somebody), r.Redraw(), r.Restored()])
    if chance < 0.15 and owes_need(table):
        need = Need((Errand("guard", table.state.pawns[table.state.active]),))
        return r.Asker(computer=min(table.computers)), r.SayNeed(rng.choice([need, None]))
    if chance < 0.35:
        if table.paused or table.status == "shelved":
            return r.Asker(somebody), r.Resume(3)
        if table.unreachable:
            return r.Asker(), r.Reach("open")
        if waits := [wait for wait in table.waits if wait.kind.blocks]:
            wait = rng.choice(waits)
            player, request = table.players[wait.seat], answer_to(table, wait, rng)
            if player.computer:
                return r.Asker(computer=wait.seat), request
            if player.acting:
                return r.Asker(player.acting), request
            return r.Asker(next(user for user in USERS if user not in table.people)), r.Join()
    if chance > 0.995:
        return r.Asker(somebody), r.Leave(STRANGER)  # An offer, which `anything` seldom makes.
    if chance < 0.4 and (offered := [user for user in table.known if table.offered_to(user)]):
        return rng.choice(
            [
                (r.Asker(offered[0]), r.AnswerSeatOffer(rng.random() < 0.7)),
                (r.Asker(somebody), r.TakeBackSeatOffer()),
            ]
        )
    decision = rng.choice([None, table.decision, table.decision, table.decision - 1])
    user = rng.choice([somebody] * 5 + [rng.choice(USERS)])
    request = anything(table, user, rng)
    gone = {each: False for each in table.people if isinstance(request, r.Replace) and rng.random() < 0.3}
    return r.Asker(user, moderator=rng.random() < 0.02, decision=decision, in_server=gone), request
