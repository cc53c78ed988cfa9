"""What a log must show to be a sighting of a case, worked out from that case alone."""

import hashlib
import re
from dataclasses import dataclass, field, fields
from functools import cached_property

import msgspec

from cases.content import CaseContent
from cases.logs.errors import Error
from cases.matching.counter_examples import Sketch, sketch
from cases.matching.prose import NAME_RARITY, Prose
from cases.matching.rarity import is_code, rarity
from cases.matching.wording import Wording, find_wordings, read_excerpts
from cases.matching.words import message_words

# What a term of the title or symptom counts for, beside the terms of a whole line.
_HEADLINE_SHARE = 0.075

_PROGRAM = re.compile(r"^\S*[/\\]\S*: ")
_INCIDENTAL = re.compile(
    r"(?i)\b\d+(?:\.\d+)? ?(?:bytes|[kmgt]i?b)\b"  # a size, whose unit changes with it
    r"|\b(?:mon|tue|wed|thu|fri|sat|sun),? (?:\d+ )?[a-z]{3}\b|\d{4}-\d\d-\d\d(?:T[\d:.]+Z?)?"
    r"|\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b"
    r"|(?<=[/\\])tmp\w{6,}|(?<=/tmp/)cc\w{6}\b"  # a temporary file, whose name is random
)
# The numbers in compute_89 and libssl.so.1.1 are part of the name.
_NUMBER_IN_A_NAME = re.compile(r"(?:(?<=[a-z]_)|(?<=\.so\.))\d[\d.]{0,4}\b")


@dataclass(frozen=True)
class Signature:
    slug: str
    wordings: tuple[Wording, ...] = ()
    headline: dict[str, float] = field(default_factory=dict)
    """The weighted terms of the title and the symptom."""
    known_words: frozenset[str] = frozenset()
    """Every word of the case, prose and key lines alike."""
    generic: bool = False
    is_open: bool = False
    applies_to: dict[str, str] = field(default_factory=dict)
    requires: list[str] = field(default_factory=list)
    excludes: list[str] = field(default_factory=list)
    counter_examples: list[Sketch] = field(default_factory=list)
    excerpts: list[Sketch] = field(default_factory=list)
    """Kept only to be set against counter-examples."""

    @property
    def lines(self) -> list[str]:
        """The lines that will be matched, each excerpt's most telling one first."""
        return [line.text for wording in self.wordings for line in wording.lines]

    @property
    def wrapper_only_lines(self) -> list[str]:
        """The top line of each excerpt that is all wrappers, and so can never give `known`."""
        return [
            wording.lines[0].text
            for wording in self.wordings
            if all(line.is_wrapper for line in wording.lines)
        ]

    @cached_property
    def terms(self) -> dict[str, float]:
        """Every term by which the case can be found, each line weighing about the same."""
        terms = {term: weight * _HEADLINE_SHARE for term, weight in self.headline.items()}
        for wording in self.wordings:
            for line in wording.lines:
                scale = line.importance / (2 + line.weight) ** 0.6
                for term, weight in line.terms.items():
                    if weight * scale > terms.get(term, 0.0):
                        terms[term] = weight * scale
        return terms

    @cached_property
    def headline_words(self) -> list[str]:
        return [term for term in self.headline if " " not in term]

    @cached_property
    def subjects(self) -> frozenset[str]:
        """The words that the case is about, in any of its wordings or in its headline alone."""
        lines = (line for wording in self.wordings for line in wording.lines)
        rare = (word for word in self.headline_words if rarity(word) >= NAME_RARITY)
        return frozenset(rare).union(*(line.subjects for line in lines))

    def to_json(self) -> str:
        plain = {one.name: getattr(self, one.name) for one in fields(self)}
        plain["known_words"] = sorted(self.known_words)
        return msgspec.json.encode(plain).decode()

    @staticmethod
    def from_json(text: str | bytes) -> "Signature":
        return _DECODER.decode(text)


_DECODER = msgspec.json.Decoder(Signature)


def signature_of(case: CaseContent) -> Signature:
    prose = Prose.of(case)
    excerpts = read_excerpts(case.excerpts)
    wordings = find_wordings(excerpts, prose, case.generic)
    if not wordings:
        return Signature(case.slug)
    known_words = {term for term in prose.stress if " " not in term}
    known_words.update(word for one in wordings for line in one.lines for word in line.words)
    counter_examples = read_excerpts(case.counter_examples)
    return Signature(
        slug=case.slug,
        wordings=wordings,
        headline=prose.headline,
        known_words=frozenset(known_words),
        generic=case.generic,
        is_open=case.is_open,
        applies_to=dict(case.applies_to),
        requires=list(case.requires),
        excludes=list(case.excludes),
        counter_examples=list(map(sketch, counter_examples)),
        excerpts=list(map(sketch, excerpts)) if counter_examples else [],
    )


def fingerprint(error: Error) -> str:
    """The same whatever a sighting's paths, process ids and times; another for another subject."""
    # A heading has its message on the next line.
    texts = [line.text for line in error.lines[: 2 if error.text.endswith(":") else 1]]
    text = _INCIDENTAL.sub(" ", _PROGRAM.sub("", " ".join(texts)[:2000]))
    words = message_words(_NUMBER_IN_A_NAME.sub(r"n\g<0>", text))
    kept = [
        word
        for previous, word in zip(["", *words], words, strict=False)
        if rarity(word) or is_code(previous, word)
    ]
    return hashlib.blake2b(" ".join(kept).encode(), digest_size=8).hexdigest()
