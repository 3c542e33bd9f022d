"""What the cubes on the map are likely to cost."""

from engine.advisor.player.draw_chances import DrawChances
from engine.advisor.player.heuristic.weights import Weights
from engine.infection import CITY_LIMIT
from engine.pieces import CUBES_PER_COLOR, LOSING_OUTBREAK
from engine.state import Position
from engine.world import CITIES, CITY_COUNT, COLOR_OF, COLORS, NEIGHBORS, City, Color

HOT_SPOTS = 5


class Threat:
    """The cost of one color's cubes in one city."""

    def __init__(self, city: City, tonight: float, lasting: float) -> None:
        self.city = city
        self.tonight = tonight
        """From this turn's Infect step, which no later turn can prevent."""
        self.lasting = lasting


class Board:
    """The cost of all the cubes."""

    def __init__(self, threats: list[Threat], supplies: float) -> None:
        self.threats = threats
        self.tonight = 0.0
        self.lasting = supplies
        for threat in threats:
            self.tonight += threat.tonight
            self.lasting += threat.lasting
        self.hot: list[Threat] = sorted(threats, key=lambda threat: -threat.lasting)[:HOT_SPOTS]


class Danger:
    """Prices cubes as they stand at the end of one coming turn."""

    def __init__(
        self, start: Position, draws: DrawChances, turn: int, haste: float, weights: Weights
    ) -> None:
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
        self._boards: dict[tuple[bytes, int], Board] = {}
        self._colors: dict[tuple[bytes, Color, int], tuple[list[Threat], float]] = {}

    def board(self, cubes: bytes, cured: int) -> Board:
        board = self._boards.get((cubes, cured))
        if board is None:
            threats: list[Threat] = []
            supplies = 0.0
            for color in COLORS:
                key = (cubes[color * CITY_COUNT : (color + 1) * CITY_COUNT], color, cured >> color & 1)
                if key not in self._colors:
                    self._colors[key] = self._price(key[0], color, key[2] == 1)
                found, supply = self._colors[key]
                threats += found
                supplies += supply
            board = self._boards[cubes, cured] = Board(threats, supplies)
        return board

    def _price(self, cubes: bytes, color: Color, cured: bool) -> tuple[list[Threat], float]:
        weights, threats = self.weights, []
        ease: float = weights.cured_cubes if cured else 1.0
        placed, spilling = sum(cubes), 0.0
        for city in range(CITY_COUNT):
            count = cubes[city]
            if not count:
                continue
            tonight, lasting = 0.0, self.cubes[count] * self.scale
            if COLOR_OF[city] == color:
                outbreak = self.outbreak_cost(cubes, city)
                if count == CITY_LIMIT:
                    tonight = outbreak * self.tonight[city]
                    spilling += min(self.tonight[city] + self.later[city], 1.0)
                else:
                    lasting += outbreak * self.drawn[count] * self.tonight[city]
                lasting += outbreak * (self.drawn[count] * self.later[city] + self.struck[city])
            else:
                lasting *= weights.stray_cube
            threats.append(Threat(city, tonight, lasting * ease))
        spare = CUBES_PER_COLOR - placed - weights.supply_outbreak * spilling
        shortage: float = self.supply * (weights.supply_decay**spare if spare > 0 else 1 - spare / 4)
        for threat in threats:
            threat.lasting += shortage * cubes[threat.city] / placed
        return threats, -self.eradication * weights.eradication_decay**placed if cured else 0.0

    def outbreak_cost(self, cubes: bytes, city: City) -> float:
        """Given the cubes of the city's color."""
        weights = self.weights
        size: float = 1 + weights.links * (len(NEIGHBORS[city]) - 4)
        for neighbor in NEIGHBORS[city]:
            if cubes[neighbor] == CITY_LIMIT:
                size += weights.chain
            elif cubes[neighbor] == CITY_LIMIT - 1:
                size += weights.spill
        return self.outbreak * size
