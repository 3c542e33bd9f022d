"""Tests whether the picture can be read at a phone's width, by a reader who has seen nothing else.

    python -m tools.reading make FOLDER KEY.json
    python -m tools.reading score FOLDER/answers.json KEY.json

An answer counts only if it is exactly right: a list with one city too many or too few is wrong.
"""

import json
import re
import unicodedata
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from PIL import Image

from engine.advisor.threats import threats
from engine.facts import Fact, TurnBegan
from engine.rules import apply
from engine.view import view, visible
from engine.world import ALL_CITIES, CITIES, CITY_COUNT, CITY_NAMES, NEIGHBORS, City, members
from render.board.frames import Frame
from render.board.news import read_news
from render.board.phone import paint_phone
from render.board.phone.towns import Rank, holder, towns
from tools.training.selfplay import dealt, self_play

POSITIONS = 20
PHONE_WIDTH = 350
KEY = """\
Each shape is a city; its number counts cubes. Cities that matter now are named. Shapes in one bubble are
one city, with cubes of several colors. Figures are pawns, with their role's initials.
Gold name: the active pawn's city. Dark name: one drive away. Striped ring: at risk of an outbreak.
Orange burst: just had one. Gold card: in your hand (channel: the active player's).
Green flask: research station."""
README = """\
You are reading pictures of a board game, as small as a phone shows them.

Open 01.png to {count}.png in this folder, one at a time, and answer that picture's ten questions in
questions.txt. Use only the picture as it is and the key below. Do not enlarge, crop or process a picture,
open no file outside this folder, and do not answer from what you remember of the game's map.
If you cannot tell, give your best guess.

Write your answers to {answers}
as one JSON object, with ten strings for each picture, in the order of its questions:

    {{"01": ["Paris", "Lima", "Medic, Scientist", "none", "none", "2", ...], "02": [...]}}

Separate the items of a list with commas, in any order. Write "none" for an empty list, numbers as digits,
and roles in full. Accents do not matter. The roles are Contingency Planner, Dispatcher, Medic,
Operations Expert, Quarantine Specialist, Researcher and Scientist.

KEY
{key}
"""


class Question(NamedTuple):
    topic: str
    text: str
    answer: str


def turns(number: int, series: str) -> Iterator[Frame]:
    """A computer game as each turn begins. Odd games have private hands, and are seen from a seat."""
    is_private = number % 2 == 1
    state = start = dealt(number, 6, series, open_hands=not is_private)
    facts: list[Fact] = []
    for move, _ in self_play(start):
        state, new = apply(state, move)
        facts += new
        if any(isinstance(fact, TurnBegan) for fact in new):
            seen = view(state, 0 if is_private else None)
            yield seen, visible(facts, seen)
            facts = []


def position(frames: list[Frame], number: int) -> Frame:
    """Three games in four give a turn with a city at risk, and one in three its most troubled turn."""
    if number % 4 != number // 4 % 4:
        frames = [frame for frame in frames if threats(frame[0]).outbreaks] or frames
    if number % 3 == number // 3 % 3:
        return max(frames, key=lambda f: f[0].cubes.count(3) + 2 * len(read_news(f[1]).outbreaks))
    return Random(number).choice(frames)


def _listed(cities: Iterable[City]) -> str:
    return ", ".join(CITY_NAMES[city] for city in cities) or "none"


def questions(frame: Frame, rng: Random) -> list[Question]:
    seen, facts = frame
    here, cubes = seen.pawns[seen.active], [seen.cubes[city::CITY_COUNT] for city in CITIES]
    other = rng.choice([seat for seat in seen.seats if seat != seen.active])
    visited = rng.choice(seen.pawns)
    visitors = ", ".join(role for role, city in zip(seen.roles, seen.pawns, strict=True) if city == visited)
    held = members(seen.hands[holder(seen)] & ALL_CITIES)
    if outbreaks := set(read_news(facts).outbreaks):
        trouble = "Which cities just had an outbreak?", _listed(sorted(outbreaks))
    else:
        named = [town.city for town in towns(seen, facts, None) if town.rank <= Rank.NAMED]
        # The most colors make the hardest question.
        asked = min(rng.sample(named, len(named)), key=lambda city: cubes[city].count(0))
        trouble = f"How many cubes, of all colors, are in {CITY_NAMES[asked]}?", str(sum(cubes[asked]))
    threes = (city for city in CITIES if 3 in cubes[city])
    near, infected = NEIGHBORS[here], [city for city in CITIES if any(cubes[city])]
    return [
        Question("pawns", "In which city is the active pawn?", CITY_NAMES[here]),
        Question("pawns", f"In which city is the {seen.roles[other]}?", CITY_NAMES[seen.pawns[other]]),
        Question("pawns", f"Which roles stand in {CITY_NAMES[visited]}?", visitors),
        Question("risk", "Which cities have 3 cubes of one color?", _listed(threes)),
        Question("risk", "Which cities are marked as at risk?", _listed(threats(seen).outbreaks)),
        Question("risk", *trouble),
        Question("near", "Which cities are one drive from the active pawn?", _listed(near)),
        Question("near", "Which of those have any cubes?", _listed(c for c in near if c in infected)),
        Question("held", "Which cities' cards do you hold?", _listed(held)),
        Question("held", "Which of those cities have any cubes?", _listed(c for c in held if c in infected)),
    ]


def make(folder: Path, key_file: Path, series: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    key, lines = {}, []
    for number in range(POSITIONS):
        name, frame = f"{number + 1:02}", position(list(turns(number, series)), number)
        picture = paint_phone(*frame).picture.convert("RGB")
        size = PHONE_WIDTH, PHONE_WIDTH * picture.height // picture.width
        picture.resize(size, Image.Resampling.LANCZOS).save(folder / f"{name}.png")
        key[name] = questions(frame, Random(number))
        lines += [f"{name}.png", *(f"{n:4}. {asked.text}" for n, asked in enumerate(key[name], 1)), ""]
    (folder / "questions.txt").write_text("\n".join(lines), "utf-8")
    readme = README.format(count=POSITIONS, answers=folder.resolve() / "answers.json", key=KEY)
    (folder / "README.txt").write_text(readme, "utf-8")
    key_file.parent.mkdir(parents=True, exist_ok=True)
    key_file.write_text(json.dumps(key))


def _items(answer: str) -> set[str]:
    """Without case, accents or punctuation, and with Ho Chi Minh City as the picture writes it."""
    plain = unicodedata.normalize("NFKD", answer).lower().replace("minh city", "minh")
    return {re.sub("[^a-z0-9]", "", item) for item in plain.split(",")}


def score(answers: dict[str, list[str]], key: dict[str, list[list[str]]]) -> list[str]:
    """Each mistake, the share of each topic, and last the total. A missing answer is a mistake."""
    lines, right, asked = [], Counter[str](), Counter[str]()
    for name, rows in key.items():
        given = iter(answers.get(name, []))
        for topic, text, expected in rows:
            answer = str(next(given, ""))
            asked[topic] += 1
            if _items(answer) == _items(expected):
                right[topic] += 1
            else:
                lines.append(f"{name}: {text} Read {answer!r}, not {expected!r}")
    lines += [f"{topic}: {right[topic]} of {count}" for topic, count in asked.items()]
    return [*lines, f"total: {right.total()} of {asked.total()}, {right.total() / asked.total():.1%}"]


def main() -> None:
    parser = ArgumentParser(description="Make or score a reading test of the picture.")
    parser.add_argument("job", choices=("make", "score"))
    parser.add_argument("path", type=Path, help="the reader's folder to make, or the answers to score")
    parser.add_argument("key", type=Path, help="the right answers, which the reader must not see")
    parser.add_argument("--series", default="reading", help="any other word gives other games")
    options = parser.parse_args()
    if options.job == "make":
        make(options.path, options.key, options.series)
    else:
        print(*score(json.loads(options.path.read_bytes()), json.loads(options.key.read_bytes())), sep="\n")


if __name__ == "__main__":
    main()
