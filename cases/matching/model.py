"""What is measured of a comparison, and the fitted weights that make it a probability."""

import json
from collections.abc import Mapping, Set
from math import exp, fsum, log, log1p
from operator import mul
from pathlib import Path
from typing import NamedTuple

from cases.matching.comparison import Comparison
from cases.matching.rarity import rarity
from cases.matching.reading import Reading
from cases.matching.words import weigh

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

_CROWD = 30


class Features(NamedTuple):
    bias: float
    strength: float
    """How likely it is that the log's line states the failure."""
    message_found: float
    """The share of the excerpt's top line that the log has."""
    subject_missing: float
    """The share of the subject that is missing, from a message that is otherwise there."""
    subject_replaced: float
    """How surely that message has something else where the case has its subject."""
    hint_missing: float
    """The weightiest word that prose and excerpt share and the log lacks."""
    headline_in_line: float
    """What the title and the symptom have of the log's line, beyond the excerpt's."""
    headline_in_log: float
    rare_words_shared: float
    rare_words_unknown: float
    """What the log's line has that the case never mentions."""
    crowding: float
    """How many other cases have even the most particular thing that the two have in common."""


WEIGHTS = Features(**json.loads(WEIGHTS_FILE.read_text("utf-8")))


def measure(comparison: Comparison, reading: Reading, holders: Mapping[str, int]) -> Features:
    """`holders` says of each of the log's terms how many cases have it."""
    signature, wording, near = comparison.signature, comparison.wording, comparison.near
    case_line, log_line, found = comparison.case_line, comparison.log_line, comparison.found
    subject = fsum(case_line.subjects.values())
    lost = weigh(case_line.subjects, comparison.missing_subjects)
    replaced = comparison.replacement.sureness if comparison.replacement else 0.0
    missing_hints = (hint for hint in wording.hints if hint not in reading.lowercase_text)
    headline, known = signature.headline, signature.known_words
    beyond_excerpt = (headline.keys() & log_line.terms).difference(case_line.terms)
    return Features(
        bias=1.0,
        strength=log_line.strength,
        message_found=wording.lines[0].share_in(reading.where.keys()),
        subject_missing=found * lost / (0.3 + subject),
        subject_replaced=found * replaced,
        hint_missing=max(map(wording.hints.__getitem__, missing_hints), default=0.0),
        headline_in_line=log1p(weigh(headline, beyond_excerpt)),
        headline_in_log=log1p(weigh(headline, reading.mentioned(signature.headline_words))),
        rare_words_shared=log1p(fsum(rarity(word) ** 3 for word in known & near)),
        rare_words_unknown=log1p(fsum(rarity(word) ** 2 for word in {*log_line.words} - known)),
        crowding=log(_least_crowd(signature.terms.keys() & near, holders)),
    )


def _least_crowd(terms: Set[str], holders: Mapping[str, int]) -> float:
    least: float = _CROWD
    for term in terms:
        if (others := (holders[term] or 1) - 1) + 1 < least:
            # A stock phrase is crowded even in an index of one case.
            least = min(least, others + 1 / (rarity(term) or 1) ** 2)
    return least


def probability(features: Features, weights: Features) -> float:
    return 1 / (1 + exp(-sum(map(mul, features, weights))))
