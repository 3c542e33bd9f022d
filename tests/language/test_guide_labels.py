"""The guide names controls by their labels, so it must use the very messages that they do."""

import re
from zlib import crc32

from engine.language import speaking
from tests.bot.features.table import labels, opened
from tests.bot.features.test_guide import Learner
from tests.language.pseudo import Stretched, english_in, stretched


async def test_the_guide_names_each_control_as_it_is_translated(tmp_path, pseudo, monkeypatch):
    def telling_messages_apart(_, message):
        return f"{crc32(message.encode()) % 1000} {stretched(message)}"

    monkeypatch.setattr(Stretched, "gettext", telling_messages_apart)
    async with opened(tmp_path / "games.db", settles=False) as bot:
        learner = await Learner(bot).sit_down()
        while await learner.playing():
            with speaking(pseudo):
                page = await bot.table_page()
            guide = page.embed.sections[-1].text
            assert not english_in(guide)
            named = re.findall(r"\*\*(.+?)\*\*", guide.partition("👉")[2])[0]
            assert any(named in label for label in labels(page))
            await learner.follow()
