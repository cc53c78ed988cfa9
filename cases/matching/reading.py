"""The lines of a log that may state its failure, ready to be compared with cases."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from msgspec import Struct

from cases.logs.errors import Error, Findings, Line
from cases.logs.rules.rule import CAUSES, WRAPPERS, Role
from cases.matching.words import message_words, pairs

# The strength of a line, where the head of the likeliest error has 1.
FOLLOWS_THE_HEAD = 0.8
BESIDE_THE_CAUSE = 0.6
ELSEWHERE = 0.4

# However long the log, this much of it is compared.
_MAX_CHARACTERS = 2000
_MAX_LINE_LENGTH = 1000
_MAX_LATE_LINE_LENGTH = 300
_MAX_OTHER_LINES = 30

_NEAR_LINES = 3
_CONTEXT = frozenset({Role.FRAME, Role.ECHO})


class LogLine(Struct, eq=False):
    number: int
    text: str
    error: Error | None
    """None for a loose line: a warning, a survived error, or the rest of a short paste."""
    is_wrapper: bool
    strength: float
    """From 0 to 1: how likely it is that the failure is stated here."""
    words: list[str]
    terms: set[str]
    """The words, and each pair of neighbours."""
    around: set[str] | None = None


@dataclass(frozen=True)
class Reading:
    lines: list[LogLine]
    """The strongest first."""
    where: dict[str, int]
    """For each term, the first of `lines` that has it."""
    text: str
    """All that was found, frames and folders too."""

    @classmethod
    def of(cls, findings: Findings) -> Self:
        errors = findings.errors
        loose = sorted(findings.other_lines, key=_causes_then_latest)[:_MAX_OTHER_LINES]
        rated = [*_rate_errors(errors), *_rate_loose_lines(loose, errors)]
        lines = list(_read_within_budget(sorted(rated, key=lambda item: -item[0])))
        where: dict[str, int] = {}
        for place in reversed(range(len(lines))):
            where |= dict.fromkeys(lines[place].terms, place)
        found = [*(line for error in errors for line in error.lines), *loose]
        return cls(lines, where, "\n".join([line.text[:_MAX_LINE_LENGTH] for line in found]))

    @cached_property
    def lowercase_text(self) -> str:
        """For finding single words, so each blank-separated part stands once."""
        return " ".join(dict.fromkeys(self.text.lower().split()))

    def terms_around(self, line: LogLine) -> set[str]:
        """Of the line, the rest of its error, and the loose lines that touch it."""
        if line.around is None:
            line.around = set[str]().union(
                *(one.terms for one in self.lines if _is_near(one, line))
            )
        return line.around

    def mentioned(self, words: Iterable[str]) -> list[str]:
        """Those that it has as a word, or inside a path or a longer name."""
        where, text = self.where, self.lowercase_text
        return [word for word in words if word in where or (len(word) > 3 and word in text)]


# A line's strength, the line, and the error that it belongs to.
_Rated = tuple[float, Line, Error | None]


def _is_near(one: LogLine, other: LogLine) -> bool:
    if one.error and other.error:
        return one.error is other.error
    return abs(one.number - other.number) <= 1


def _causes_then_latest(line: Line) -> tuple[bool, int]:
    return line.role not in CAUSES, -line.number


def _rate_errors(errors: list[Error]) -> Iterator[_Rated]:
    for error in errors:
        head, *rest = error.lines
        rest = [line for line in rest if not _is_context(line, head)]
        if rest and head.text.endswith(":") and rest[0].number >= head.number:
            # "Errors in loading state_dict:" says little without its next line.
            head = Line(head.number, f"{head.text} {rest.pop(0).text}")
        strength = error.weight / errors[0].weight if errors[0].weight else 1.0
        yield max(strength, ELSEWHERE), head, error
        for line in rest:
            yield max(strength * FOLLOWS_THE_HEAD, ELSEWHERE), line, error


def _is_context(line: Line, head: Line) -> bool:
    is_heading = line.number < head.number and line.text.endswith(":")
    return is_heading or line.role in _CONTEXT


def _rate_loose_lines(lines: list[Line], errors: list[Error]) -> Iterator[_Rated]:
    cause = next((error for error in errors if error.kind == "cause"), None)
    for line in lines:
        if cause is None:
            # Then any line may be the cause, and a frame may be all there is to go by.
            yield ELSEWHERE if line.role in _CONTEXT else FOLLOWS_THE_HEAD, line, None
        elif line.role not in _CONTEXT:
            distance = max(cause.first_line - line.number, line.number - cause.last_line)
            yield BESIDE_THE_CAUSE if distance <= _NEAR_LINES else ELSEWHERE, line, None


def _read_within_budget(rated: list[_Rated]) -> Iterator[LogLine]:
    budget, seen = _MAX_CHARACTERS, set()
    for strength, line, error in rated:
        text = line.text[
            : _MAX_LINE_LENGTH if budget >= _MAX_LINE_LENGTH else _MAX_LATE_LINE_LENGTH
        ]
        if text in seen:
            continue
        seen.add(text)
        is_wrapper = error.kind == "wrapper" if error else line.role in WRAPPERS
        words = message_words(text)
        yield LogLine(
            line.number, text, error, is_wrapper, strength, words, {*words, *pairs(words)}
        )
        if (budget := budget - len(text)) <= 0:
            return
