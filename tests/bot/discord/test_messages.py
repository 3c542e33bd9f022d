"""What a Page becomes in Discord."""

from bot.host.talk import GOAL_LIMIT
from tests.bot.features.scenes import before_the_plan, dispatching
from tests.positions import position
from tests.simulated import answers, choose, labels, last, options, press


async def test_a_goal_stays_text(room):
    await room.begin_at(before_the_plan(), advice="by-invitation")
    ana, ben = room.people[:2]
    form = await press(ana, room.table_message(), "State your goal")
    assert f"1 to {GOAL_LIMIT} characters" in await room.refused(ana.submit_modal(form, {"goal": "  "}))
    form, earlier = await press(ana, room.table_message(), "State your goal"), room.table_message()
    await ana.submit_modal(form, {"goal": f"` @everyone {ben.mention}\n# {{role}} \u202e``` ||x||"})
    await room.slash(ben, "board")
    shown = f"`' @everyone {ben.mention} # {{role}} ''' ||x||`"
    assert shown in room.table_message().content
    assert shown in await room.say(ben, "log")
    assert room.pings_after(earlier) == []
    assert not room.table_message().message.mention_everyone


async def test_commands_are_tappable_unless_a_person_wrote_them_and_no_embed_holds_a_mention(room):
    await room.begin_at(dispatching(), advice="by-invitation")
    ana = room.people[0]
    await ana.submit_modal(await press(ana, room.table_message(), "State your goal"), {"goal": "/board"})
    await room.slash(ana, "pandemic pause")
    assert "</pandemic resume:" in room.table_message().content
    assert "</board" not in room.table_message().content
    page = last(await room.slash(ana, "log"))
    assert (f"{ana.mention} paused" in page.content, page.embeds) == (True, [])


async def test_a_used_menu_is_reset(room):
    await room.begin_at(dispatching())
    table = room.table_message()
    assert ("Hint" not in labels(table), "Hint" not in options(table, "More")) == (True, True)
    assert answers(await choose(room.people[4], table, "More", "Piles"))
    assert room.env.backend.get_message(table.channel_id, table.id).edited_timestamp


async def test_games_that_wait_for_a_person_come_first(room):
    ana, first = room.people[0], room.channel
    assert "in no game" in await room.say(ana, "games")
    await room.begin_at(position())
    await room.env.advance_time(60)
    room.channel = room.guild.create_text_channel("second")
    await room.slash(ana, "pandemic start")
    _, waiting, _, other = last(await ana.user.slash("games")).content.splitlines()
    assert waiting.endswith(f"/{room.guild.id}/{first.id} turn 1: **your turn**")
    assert other.endswith(f"/{room.channel.id} lobby")
