"""What Discord gets of a prepared turn."""

from tests.positions import player, position
from tests.simulated import last, press, words


async def test_nothing_is_posted_or_edited_for_anybody_else_until_it_is_played(room):
    ana, ben = room.people[:2]
    start = position(player("Medic"), player("Scientist", "Paris"), infections=["Lima", "Santiago"])
    await room.begin_at(start)
    page = last(await press(ana, room.table_message(), "My hand"))

    def received():
        return [(each.id, each.edited_at, words(each)) for each in room.channel.history(viewer=ana)]

    before = received()
    plan = last(await room.slash(ben, "plan", steps="milan, istanbul, cairo, khartoum", turn="mine"))
    await press(ben, plan, "Play it for me")
    assert received() == before
    await press(ana, last(await press(ana, page, "End turn")), "End turn anyway")
    assert "Turn 3" in words(room.table_message())
    assert any("Khartoum" in text for _, _, text in received())
