"""What the cubes on the map are likely to cost."""

from engine.advisor.player.heuristic.weights import Weights
from engine.advisor.player.outbreaks import HOT_SPOTS, infected, of_color, outbreak
from engine.advisor.player.outlook import Outlook
from engine.infection import CITY_LIMIT
from engine.pieces import CUBES_PER_COLOR, LOSING_OUTBREAK
from engine.world import CITIES, COLOR_OF, COLORS, NEIGHBORS, City, Color


class Cost:
    """The cost of one color's cubes in one city."""

    def __init__(self, city: City, tonight: float, lasting: float) -> None:
        self.city = city
        self.tonight = tonight
        """From this turn's Infect step, which no later turn can prevent."""
        self.lasting = lasting


class Bill:
    """The cost of all the cubes."""

    def __init__(self, threats: list[Cost], supplies: float) -> None:
        self.threats = threats
        self.tonight = 0.0
        self.lasting = supplies
        for threat in threats:
            self.tonight += threat.tonight
            self.lasting += threat.lasting
        self.hot: list[Cost] = sorted(threats, key=lambda threat: -threat.lasting)[:HOT_SPOTS]


class Prices:
    """Prices cubes as they stand at the end of one coming turn."""

    def __init__(self, outlook: Outlook, haste: float, weights: Weights) -> None:
        start, draws, turn = outlook.view, outlook.chances, outlook.turn
        self.weights = weights
        nights = max(draws.nights - turn, 0)
        self.scale: float = haste * min(1.0, nights / 8)
        self.outbreak: float = (
            haste
            * weights.outbreak
            * (6 / (LOSING_OUTBREAK - start.outbreaks)) ** weights.outbreak_rise
            * (nights / 12) ** weights.outbreak_fade
        )
        if start.outbreaks == LOSING_OUTBREAK - 1:
            self.outbreak *= weights.last_outbreak
        self.eradication: float = weights.eradication * nights / 12
        self.supply: float = weights.supply if nights else 0.0
        tonight, later = draws.from_turn(turn, weights.patience)
        self.tonight, self.later = tonight, later
        epidemics = sum(chance * weights.patience**wait for wait, chance in enumerate(draws.epidemic[turn:]))
        struck = weights.bottom * epidemics / max(draws.bottom.bit_count(), 1)
        self.struck: list[float] = [struck * (draws.bottom >> city & 1) for city in CITIES]
        self.cubes: list[float] = [0.0, weights.cube_1, weights.cube_1 + weights.cube_2]
        self.cubes.append(self.cubes[-1] + weights.cube_3)
        self.drawn: list[float] = [0.0, weights.drawn_1, weights.drawn_1 + weights.drawn_2]
        self.drawn.append(self.drawn[-1] + weights.drawn_3)
        self._boards: dict[tuple[bytes, int], Bill] = {}
        self._colors: dict[tuple[bytes, Color, int], tuple[list[Cost], float]] = {}

    def board(self, cubes: bytes, cured: int) -> Bill:
        board = self._boards.get((cubes, cured))
        if board is None:
            threats: list[Cost] = []
            supplies = 0.0
            for color in COLORS:
                key = (of_color(cubes, color), color, cured >> color & 1)
                if key not in self._colors:
                    self._colors[key] = self._price(key[0], color, key[2] == 1)
                found, supply = self._colors[key]
                threats += found
                supplies += supply
            board = self._boards[cubes, cured] = Bill(threats, supplies)
        return board

    def _price(self, cubes: bytes, color: Color, cured: bool) -> tuple[list[Cost], float]:
        weights, threats = self.weights, []
        ease: float = weights.cured_cubes if cured else 1.0
        placed, spilling = sum(cubes), 0.0
        for city in infected(cubes):
            count = cubes[city]
            tonight, lasting = 0.0, self.cubes[count] * self.scale
            if COLOR_OF[city] == color:
                chain, brink, _ = outbreak(cubes, city)
                size: float = 1 + weights.links * (len(NEIGHBORS[city]) - 4)
                harm: float = self.outbreak * (size + weights.chain * (chain - 1) + weights.spill * brink)
                if count == CITY_LIMIT:
                    tonight = harm * self.tonight[city]
                    spilling += min(self.tonight[city] + self.later[city], 1.0)
                else:
                    lasting += harm * self.drawn[count] * self.tonight[city]
                lasting += harm * (self.drawn[count] * self.later[city] + self.struck[city])
            else:
                lasting *= weights.stray_cube
            threats.append(Cost(city, tonight, lasting * ease))
        spare = CUBES_PER_COLOR - placed - weights.supply_outbreak * spilling
        shortage: float = self.supply * (weights.supply_decay**spare if spare > 0 else 1 - spare / 4)
        for threat in threats:
            threat.lasting += shortage * cubes[threat.city] / placed
        return threats, -self.eradication * weights.eradication_decay**placed if cured else 0.0
