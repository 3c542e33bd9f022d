"""The network's weights."""

from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from engine.advisor.player.network.layers import Network
from engine.advisor.player.network.terms import Terms, term_count


class Weights(Struct, frozen=True):
    """As `tools/training/trainer.py` writes them."""

    first: list[list[int]]
    """A row for each term. The layers after it have a row for each unit of the one before."""
    second: list[list[int]]
    outputs: list[list[int]]


class Experience:
    """Weights made ready for use."""

    def __init__(self, weights: Weights) -> None:
        self.network = Network(weights.first, weights.second, weights.outputs)
        self.terms = Terms(self.network.rows())


def blank() -> Weights:
    """With these the network rates all positions alike, which leaves the rules of thumb alone."""
    return Weights([[0]] * term_count(), [[0]], [[0, 0]])


def read_weights(data: bytes) -> Weights:
    return msgspec.json.decode(data, type=Weights)


@cache
def trained() -> Experience:
    """Read at first use, so that importing the player stays light."""
    return Experience(read_weights(files(__package__).joinpath("weights.json").read_bytes()))
