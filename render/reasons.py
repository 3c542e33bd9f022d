"""The computer player's reasons, in words."""

from engine.advisor.player import Advice


def why(advice: Advice) -> str:
    """One short clause, or nothing."""
    return " and ".join(f"to {reason.aim}" for reason in advice.reasons)
