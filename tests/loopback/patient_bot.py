"""The real bot with other waiting times, so that tests are quick, and take one course on any machine."""

from datetime import timedelta

from benchmarks.loopback.launch import main


def adjust():
    from bot import app
    from bot.cli import health
    from bot.discord import membership
    from bot.discord.inbound import handler, responder
    from bot.discord.outbound import courier, delivery, transport
    from bot.runtime import scheduler

    async def without_pause(bot, *_, **__):
        """discord.py waits five seconds before a second IDENTIFY, and two for the last of the servers."""
        bot._connection.guild_ready_timeout = 0.1

    responder.DEFER_AFTER, responder.LATE = 3600, timedelta(seconds=60)
    handler.TABLE_PATIENCE = app.DRAIN_SECONDS = membership.PATIENCE = 60
    courier.LONGEST_HOLD = delivery.ATTENTION = 60
    transport.PATIENCE = 600
    courier.LASTING, scheduler.RETRY_SECONDS, health.BEAT_SECONDS = 0.9, 0.2, 0.2
    app.PandemicBot.before_identify_hook = without_pause


if __name__ == "__main__":
    adjust()
    main()
