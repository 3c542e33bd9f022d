"""Why something was not done. The message is written for the player who asked."""


class Refusal(Exception):
    """A request that changed nothing."""


class IllegalMove(Refusal):
    """The rules forbid this move now."""
