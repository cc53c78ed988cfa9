"""Cases and logs to measure with: seeded, and no two alike."""

import lzma
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path

import cases
from cases.content import CaseContent
from cases.formats.files import read_paths

WORD = re.compile(r"[A-Za-z]{4,}")
SYLLABLES = [first + vowel for first in "bdfgklmnprstvxz" for vowel in "aeiou"]
RARE = 3  # a word in no more cases than this is a case's subject
KB, MB = 1000, 1000_000


class CaseGenerator:
    """Prose follows the library's word pairs, and excerpts its messages, about new subjects."""

    def __init__(self) -> None:
        records = read_paths([Path(cases.__file__).parent / "library"]).records
        self.models = [record.content for record in records if record.content.excerpts]
        texts = [" ".join([c.title, c.symptom, c.root_cause, c.fix]) for c in self.models]
        self.followers = defaultdict(list)
        for word, follower in pairwise(" ".join(texts).replace("`", "").split()):
            self.followers[word].append(follower)
        counts = Counter(word for c in self.models for word in set(WORD.findall(str(c).lower())))
        self.common = {word for word, count in counts.items() if count > RARE}

    def case(self, number: int) -> CaseContent:
        dice = random.Random(number)
        model = dice.choice(self.models)
        subjects: dict[str, str] = defaultdict(lambda: _invented_word(dice))

        def renamed(text: str) -> str:
            return WORD.sub(lambda w: w[0] if w[0].lower() in self.common else subjects[w[0]], text)

        def prose(length: int) -> str:
            words = [dice.choice(model.title.split())]
            while len(words) < length:
                words.append(dice.choice(self.followers.get(words[-1]) or ["the"]))
            return renamed(" ".join(words))

        own = f"{_invented_word(dice)}_{_invented_word(dice)}"
        return CaseContent(
            slug=f"case-{number}",
            title=f"{renamed(model.title)} in {own}"[:300],
            symptom=prose(25),
            log_excerpt=f"{renamed(dice.choice(model.excerpts))} ({own})",
            root_cause=prose(40),
            fix=prose(40),
            tags=model.tags,
        )


def _invented_word(dice: random.Random) -> str:
    """From an endless vocabulary in which, as in Zipf's law, a few words are most of the uses."""
    rank, word = int(10 ** dice.uniform(2, 7)), ""
    while rank:
        rank, digit = divmod(rank, len(SYLLABLES))
        word += SYLLABLES[digit]
    return word


@cache
def _generator() -> CaseGenerator:
    return CaseGenerator()


def generated_cases(count: int) -> Iterator[CaseContent]:
    return map(_generator().case, range(count))


def unheard_of_failure(dice: random.Random) -> bytes:
    kind, *words = (_invented_word(dice) for _ in range(5))
    return f"{kind.title()}Error: {' '.join(words)}".encode()


def read_logs(folder: Path) -> list[bytes]:
    paths = sorted(folder.iterdir())
    return [lzma.decompress(p.read_bytes()) if p.suffix == ".xz" else p.read_bytes() for p in paths]


class LogGenerator:
    """A stretch of passing builds, with one of the first 350 cases' failures near its end."""

    def __init__(self, passing: Path | None, seed: int) -> None:
        self.dice = random.Random(seed)
        self.noise = b"\n".join(read_logs(passing)) if passing else _build_output(self.dice)

    def log(self, size: int) -> bytes:
        start = self.dice.randrange(len(self.noise))
        noise = self.noise[start : start + size]
        while len(noise) < size:
            noise += self.noise[: size - len(noise)]
        cut = noise.rfind(b"\n", 0, size - self.dice.randrange(min(size // 2, 20 * KB))) + 1
        failure = _generator().case(self.dice.randrange(350)).log_excerpt.encode()
        return (noise[:cut] + failure + b"\n" + noise[cut:])[len(failure) + 1 :]

    def logs(self, size: int, count: int) -> list[bytes]:
        return [self.log(size) for _ in range(count)]

    def new_case(self) -> CaseContent:
        """Not seeded: a kept knowledge base may have those of an earlier run."""
        return _generator().case(random.randrange(10**6, 10**12))

    def queries(self, count: int) -> list[str]:
        sources = (_generator().case(self.dice.randrange(350)) for _ in range(count))
        return [
            " ".join(self.dice.sample(WORD.findall(f"{c.title} {c.symptom}"), 4)) for c in sources
        ]


def _build_output(dice: random.Random) -> bytes:
    shapes = ["[{n}/90000] Building CXX object src/{a}/{b}.cpp.o"] * 30
    shapes += ["src/{a}/{b}.cpp:{n}:7: warning: unused variable '{a}' [-Wunused-variable]"]
    shapes += ["test_{a}_error_{b} ... ok", "-- Performing Test HAVE_{a} - Failed"]
    lines = (
        dice.choice(shapes).format(n=n, a=_invented_word(dice), b=_invented_word(dice))
        for n in range(90_000)
    )
    return "\n".join(lines).encode()
