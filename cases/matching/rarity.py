"""How much a word says, from a fixed vocabulary, so that no index's size can change it."""

import re
from functools import cache, lru_cache
from pathlib import Path

from cases.matching.words import all_words

VOCABULARY_FILE = Path(__file__).with_name("vocabulary.txt")
# These hold a message together, and name nothing.
SMALL_WORDS = frozenset(
    all_words(
        "a after all also an and any are as at be because been before but by can cannot could do "
        "does error fail for from had has have if in into is it its no not of on one only or s "
        "should so t than that the their then there this to use was were when which while will "
        "with would you your"
    )
)

NUMBER = re.compile(r"v?[\d.]+(?:[mn]?s|[kmg]i?b?)?|0x[\da-f]+|(?=.*\d.*\d)[\da-f]{7,}")
_BEFORE_A_CODE = frozenset(all_words("code errno error exit exitcode http signal status winerror"))


@cache
def _vocabulary() -> dict[str, float]:
    rarities: dict[str, float] = {}
    for row in VOCABULARY_FILE.read_text("utf-8").splitlines():
        if not row.startswith("#"):
            value, _, terms = row.partition(": ")
            rarities |= dict.fromkeys(terms.split(", "), float(value))
    return rarities


@lru_cache(maxsize=4096)
def rarity(word: str) -> float:
    """From nearly 0 for a word that every case has, to 1. Numbers and hashes alone are 0."""
    return 0.0 if NUMBER.fullmatch(word) else _vocabulary().get(word, 1.0)


def pair_rarity(pair: str, first: float, second: float) -> float:
    """Two words together say more than either, unless they are a stock phrase of errors."""
    if not first or not second:
        return 0.0
    return min(first + second - first * second, _vocabulary().get(pair, 1.0))


def is_code(previous: str, number: str) -> bool:
    """Whether a number names the failure, as in WinError 1455, and isn't a size or an id."""
    return previous in _BEFORE_A_CODE and len(number) <= len("0xc0000005")
