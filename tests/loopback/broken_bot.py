"""The real bot with three flaws for the judge to find. A table chooses its flaw by its reminder setting."""

from benchmarks.loopback.launch import main
from tests.loopback.patient_bot import adjust

FORGETS, REPEATS, KEEPS_QUIET = range(90_001, 90_004)


def sabotage():
    from bot.host.requests import Asker, Play
    from bot.service import Service
    from bot.store.games import Games
    from engine.moves import Treat

    save, submit = Games.save, Service.submit

    async def careless_save(self, change, interaction, also=()):
        flaw, moved = (
            change.table.options.reminder,
            any(isinstance(entry.move, Treat) for entry in change.entries),
        )
        if moved and flaw == KEEPS_QUIET:
            change.notices = []
        if not (moved and flaw == FORGETS):
            await save(self, change, interaction, also)

    async def eager_submit(self, game, asker, request, interaction=None, also=()):
        table = await self.load(game)
        first = table.decision == 1 and isinstance(request, Play) and isinstance(request.moves[0], Treat)
        if first and table.options.reminder == REPEATS:
            await submit(self, game, asker, request)
            asker = Asker(asker.user)
        return await submit(self, game, asker, request, interaction, also)

    Games.save, Service.submit = careless_save, eager_submit


if __name__ == "__main__":
    adjust()
    sabotage()
    main()
