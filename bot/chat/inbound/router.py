"""From a pressed control to its step."""

from bot.chat.controls import verbs as v
from bot.chat.controls.ids import ControlId, UnknownControl
from bot.chat.inbound.context import Context, Outcome
from bot.chat.steps import (
    actions,
    deals,
    drafts,
    events,
    finding,
    goals,
    hints,
    history,
    learning,
    looks,
    personal,
    plans,
    positions,
    review,
    rules,
    seating,
    second_try,
    sharing,
    standings,
    talk,
    threads,
    travel,
)
from bot.host import requests


async def tap(ctx: Context) -> Outcome:
    """A tap that needs a teammate's yes opens a draft, so that one request can cover the whole turn."""
    outcome = await press(ctx)
    assert ctx.control
    if isinstance(outcome, requests.Play) and v.VERBS[ctx.control.verb] is not v.Send:
        return await drafts.if_it_needs_a_yes(ctx, outcome.moves) or outcome
    return outcome


async def press(ctx: Context) -> Outcome:
    """The step for any button, menu or form."""
    data: dict[str, object] = dict(ctx.interaction.data or {})
    values = data.get("values")
    chosen = [str(value) for value in values] if isinstance(values, list) else []
    ctx.control = ControlId.read(str(data.get("custom_id")), chosen)
    verb = v.read(ctx.control.verb, ctx.control.arguments)
    for seat in verb.seats:
        if seat not in (await ctx.table()).position.seats:
            raise UnknownControl
    return await _route(ctx, verb.entry if isinstance(verb, v.More) else verb)


async def _route(ctx: Context, verb: v.Verb) -> Outcome:
    match verb:
        case v.Anyway():
            ctx.anyway = True
            return await _route(ctx, verb.entry)
        case v.Join():
            return await finding.join_here(ctx)
        case v.Leave():
            return await seating.leave_lobby(ctx)
        case v.Begin():
            return requests.Begin()
        case v.Learn():
            return await learning.learn(ctx)
        case v.KeepOpen():
            return requests.KeepOpen()
        case v.AddSeat():
            return requests.AddSeat(verb.computer)
        case v.RemoveComputer():
            return requests.RemoveComputer()
        case v.TakeRole():
            return requests.ChooseRole(verb.role)
        case v.Choose():
            return await seating.choose(ctx, verb.choice)
        case v.Resume():
            return await seating.resume(ctx)
        case v.Rematch():
            return await seating.rematch(ctx, verb.same_roles)
        case v.PlayDeal():
            return await deals.play(ctx, verb)
        case v.ChooseDeal():
            return requests.ChooseDeal(verb.daily)
        case v.Retry():
            return await history.retry(ctx, verb.game)
        case v.Standings():
            return await standings.turn_to(ctx, verb)
        case v.History():
            return await history.history(ctx, verb)
        case v.PastLog():
            return await history.log(ctx, verb)
        case v.PlayFrom():
            return await second_try.play_from(ctx, verb)
        case v.Cardboard():
            return await positions.cardboard(ctx, verb)
        case v.Review():
            return await review.review(ctx, verb.game)
        case v.PastTurn():
            return await review.turn(ctx, verb)
        case v.Stats():
            return await personal.stats(ctx, None)
        case v.PastRecord():
            return await history.record(ctx, verb.game)
        case v.AnswerSeatOffer():
            return requests.AnswerSeatOffer(verb.yes)
        case v.TakeBackSeatOffer():
            return requests.TakeBackSeatOffer()
        case v.Quit():
            return requests.Leave(seat=verb.seat, ask_first=not verb.confirmed)
        case v.Abandon():
            return await seating.abandon(ctx, verb.confirmed, verb.only_vote)
        case v.StartInThread():
            return await threads.start(ctx, verb)
        case v.Tables():
            return await finding.tables(ctx, verb)
        case v.JoinFromAfar():
            return await finding.join_from_afar(ctx)
        case v.Do():
            return requests.Play(verb.moves)
        case v.Draft():
            return await drafts.draft(ctx, verb)
        case v.Send():
            return requests.Play(verb.moves, "", "window" if verb.then_end else None, verb.confirmed)
        case v.EndAfter():
            return requests.EndAfter(ctx.number, verb.confirmed)
        case v.Quick():
            return await seating.quick(ctx)
        case v.Treatment():
            return verb.manner.value
        case v.SuggestSparing():
            return requests.Suggest(verb.moves, verb.spared)
        case v.Go():
            return await learning.pointed(ctx, await travel.go(ctx, verb.pawn, verb.city))
        case v.Dispatch():
            return await travel.dispatch(ctx)
        case v.Build():
            return await actions.build(ctx)
        case v.Cure():
            return await actions.cure(ctx, verb.color, verb.cards)
        case v.Retrieve():
            return await actions.retrieve(ctx)
        case v.Discard():
            return await actions.discard(ctx)
        case v.End():
            return requests.EndTurn(verb.confirmed, verb.until)
        case v.EndAndPass():
            return await actions.end_and_pass(ctx)
        case v.Undo():
            return requests.Undo()
        case v.YieldStart():
            return requests.YieldStart()
        case v.Share():
            return await learning.pointed(ctx, await sharing.share(ctx, verb.other, verb.card))
        case v.Wish():
            return await sharing.wish(ctx, verb.other)
        case v.Offer():
            return await sharing.offer(ctx, verb.card, verb.taker)
        case v.WithdrawOffer():
            return requests.Offer(verb.card, None)
        case v.Tell():
            return await sharing.tell(ctx, *verb.cards)
        case v.Event():
            return await events.event(ctx, verb.card)
        case v.Airlift():
            return await events.airlift(ctx, verb.city, verb.pawn)
        case v.Grant():
            return await events.grant(ctx, verb.city)
        case v.Remove():
            return await events.remove(ctx, verb.city)
        case v.Arrange():
            return await events.arrange(ctx, *verb.chosen)
        case v.Pass():
            return requests.Pass(verb.until)
        case v.PassNext():
            return requests.Pass(ahead=True)
        case v.CancelPass():
            return requests.CancelPass()
        case v.Order():
            return requests.Order(verb.card, verb.standing)
        case v.Answer():
            return requests.Answer(ctx.number, verb.yes, verb.standing)
        case v.Withdraw():
            return requests.Withdraw(ctx.number)
        case v.Goal():
            return await goals.goal(ctx)
        case v.InviteAdvice():
            return requests.InviteAdvice()
        case v.Suggest():
            return requests.Suggest(verb.moves)
        case v.Adopt():
            return await plans.adopt(ctx, verb)
        case v.AnswerPlan():
            return requests.AnswerPlan(ctx.number, verb.yes)
        case v.Talk():
            return await talk.talk(ctx, verb)
        case v.DropClaim():
            return requests.DropClaim(verb.seat, verb.kind)
        case v.Hint():
            return await hints.hint(ctx)
        case v.Hand():
            return await looks.hand(ctx)
        case v.Ahead():
            return await looks.ahead(ctx)
        case v.Zoom():
            return await looks.zoom(ctx, verb.region)
        case v.Text():
            return await looks.text(ctx)
        case v.Piles():
            return await looks.piles(ctx)
        case v.Log():
            return await looks.log(ctx, verb.turn, verb.part)
        case v.Odds():
            return await looks.odds(ctx)
        case v.Rules():
            return await rules.card(ctx, verb.guide)
        case v.Preferences():
            return await personal.preferences(ctx)
        case v.Prefer():
            return await personal.prefer(ctx, verb.preference)
        case v.Forget():
            return await personal.forget(ctx, verb.confirmed)
    raise UnknownControl
