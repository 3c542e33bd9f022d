"""The network's weights, as `tools/training/trainer.py` writes them."""

from functools import cache
from importlib.resources import files

import msgspec

from engine.advisor.player.network.layers import Member, Network
from engine.advisor.player.network.terms import Terms, term_count


class Experience:
    """Weights made ready for use."""

    def __init__(self, members: list[Member]) -> None:
        self.network = Network(members)
        self.terms = Terms(iter(self.network.rows))


def blank() -> list[Member]:
    """With these the network rates all positions alike, which leaves the rules of thumb alone."""
    return [Member([[0]] * term_count(), [[0]], [[0, 0]])]


def read_weights(data: bytes) -> list[Member]:
    return msgspec.json.decode(data, type=list[Member])


@cache
def trained() -> Experience:
    """Read at first use, so that importing the player stays light."""
    return Experience(read_weights(files(__package__).joinpath("weights.json").read_bytes()))
