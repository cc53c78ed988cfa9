"""Lay one case beside a log: which two lines are closest, and where they differ."""

from collections.abc import Iterator, Mapping, Set
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from msgspec import Struct

from cases.matching.key_line import KeyLine
from cases.matching.rarity import SMALL_WORDS, rarity
from cases.matching.reading import LogLine, Reading
from cases.matching.signature import Signature
from cases.matching.slots import Slot, find_slots
from cases.matching.wording import Wording
from cases.matching.words import joined_pairs, weigh

# A log has a case's line if it has this share of it.
SAME_LINE = 0.6

_STRAY_WORD = 0.25
_FULL_FRAME = 4
_ON_A_WRAPPER = 0.3


class Replacement(NamedTuple):
    sureness: float
    slot: Slot


class Comparison(Struct, frozen=True):
    signature: Signature
    wording: Wording
    case_line: KeyLine
    log_line: LogLine
    near: Set[str]
    """The terms of the log's line and of the rest of its error."""
    found: float
    """The share of the case's line that those have."""
    missing_subjects: list[str]
    replacement: Replacement | None

    @property
    def other_subject(self) -> Slot | None:
        """The slot that holds it, if the log has this very message about something else."""
        if not self.replacement or self.replacement.slot.frame < _FULL_FRAME - 1:
            return None
        slot, terms = self.replacement.slot, self.case_line.terms
        ours = {self.case_line.words[at] for at in slot.ours}
        template = {term for term in terms if ours.isdisjoint(term.split())}
        if weigh(terms, template & self.near) < SAME_LINE * weigh(terms, template):
            return None
        # Two words in common don't make a template of a line that goes on in its own way.
        rest = [word for at, word in enumerate(self.log_line.words) if at not in slot.theirs]
        is_same = sum(word in self.case_line.words for word in rest) >= SAME_LINE * len(rest)
        return slot if is_same else None


def compare(signature: Signature, log_line: LogLine, reading: Reading) -> Comparison:
    near = reading.terms_around(log_line)
    wording, case_line = _closest_key_line(signature, log_line, near)
    found = case_line.share_in(near)
    missing = [word for word in case_line.subjects if word not in near]
    replacements = list(_replacements(signature, case_line, log_line, missing))
    if found >= SAME_LINE:
        replacements += _extensions(signature, case_line, log_line)
    replacement = max(filter(_sureness, replacements), key=_sureness, default=None)
    return Comparison(signature, wording, case_line, log_line, near, found, missing, replacement)


def closest_line(weights: Mapping[str, float], reading: Reading) -> LogLine | None:
    """The line with most of those terms, a likely cause first. A stray word isn't enough."""
    shared = weights.keys() & reading.where.keys()
    closest, most = None, _STRAY_WORD
    for place in sorted(set(map(reading.where.__getitem__, shared))):
        line = reading.lines[place]
        merit = weigh(weights, shared & line.terms) * (1 + line.strength)
        if line.is_wrapper:
            merit *= _ON_A_WRAPPER
        if merit > most:
            closest, most = line, merit
    return closest


def _closest_key_line(
    signature: Signature, log_line: LogLine, near: Set[str]
) -> tuple[Wording, KeyLine]:
    def fit(option: tuple[Wording, KeyLine]) -> float:
        line = option[1]
        return (line.share_in(log_line.terms) + line.share_in(near)) * sqrt(line.importance)

    options = [(wording, line) for wording in signature.wordings for line in wording.lines]
    return max(options, key=fit) if len(options) > 1 else options[0]


def _replacements(
    signature: Signature, case_line: KeyLine, log_line: LogLine, missing: list[str]
) -> Iterator[Replacement]:
    """The slots in which the log has other words than the case's subject."""
    if not missing or not any(" " in term for term in case_line.terms.keys() & log_line.terms):
        return
    for slot in find_slots(case_line.words, log_line.words):
        ours = [case_line.words[at] for at in slot.ours]
        theirs = [log_line.words[at] for at in slot.theirs]
        lost = max((case_line.subjects[word] for word in ours if word in missing), default=0.0)
        framed = min(1.0, slot.frame / _FULL_FRAME)
        yield Replacement(lost * framed * _foreignness(theirs, ours, signature), slot)


def _extensions(
    signature: Signature, case_line: KeyLine, log_line: LogLine
) -> Iterator[Replacement]:
    """The subjects that are only the start of the log's name: torch, in torch._six."""
    ours, theirs = case_line.words, log_line.words
    for at, pair in enumerate(pairwise(theirs)):
        subject, addition = pair
        if subject in case_line.subjects and addition not in ours:
            here = ours.index(subject)
            is_whole_name = here + 1 == len(ours) or ours[here + 1] in theirs[at + 2 : at + 5]
            if is_whole_name and " ".join(pair) in joined_pairs(log_line.text):
                sureness = case_line.subjects[subject] * _foreignness([addition], [], signature)
                slot = Slot(range(here, here + 1), range(at, at + 2), _FULL_FRAME)
                yield Replacement(sureness, slot)


def _sureness(replacement: Replacement) -> float:
    return replacement.sureness


def _foreignness(theirs: list[str], ours: list[str], signature: Signature) -> float:
    """0 if the case names this subject too, as `Mapping` beside `Iterable`; 1 if it is new."""
    has_number = not all(map(rarity, ours))
    names = [word for word in theirs if word not in SMALL_WORDS and (rarity(word) or has_number)]
    if not names or max(names, key=rarity) in signature.terms:
        return 0.0
    return 0.5 if signature.known_words.issuperset(names) else 1.0
