"""The launcher for a loopback Discord whose global rate limit is lifted."""

from benchmarks.loopback.launch import main
from bot.discord.outbound import rate_limit

LIFTED = 1000
"""Requests a second."""

if __name__ == "__main__":
    rate_limit.MOST_A_SECOND = LIFTED
    main()
