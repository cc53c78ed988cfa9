"""Score each failure row: its rule's strength, plus what its place in the log says."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from math import log10
from operator import attrgetter

from msgspec import Struct

from cases.logs.outcome import FailedStep
from cases.logs.rules.rule import CAUSES, CERTAIN, FAILURES, STEP_EDGES, WRAPPERS, Body, Role
from cases.logs.transcript import Row

# Every term is in log-odds, like a rule's strength.
OUTSIDE_FAILED_STEP = -4.0
IN_LATER_FAILED_STEP = -1.0
FOLLOWS_ANOTHER = -0.3
PER_TENFOLD_DISTANCE = -1.0
# When `rm` or `curl` fails, the script either stops at once or doesn't mind.
PER_TENFOLD_FROM_A_COMMAND = -2.5
SURVIVED = -0.7
PER_TENFOLD_PREDECESSORS = -1.5

NEAR_STEP_END = 30
NEAR_LOG_END = 200
BURST_ROWS = 40
# A test runner goes on after a failure, so beyond this distance says nothing more.
FARTHEST_TEST = 100

_COMMANDS = frozenset({"system/file", "curl/error", "git/fatal"})
_SUCCESSES = frozenset({Role.TOOL_PASSED, Role.STEP_PASSED})
_REPORTS = WRAPPERS | _SUCCESSES
_INDEX = attrgetter("index")
_LOCATION = re.compile(r"\S+:\d+: ")
# Counts, ids, times and addresses, but not the digits of `libssl.so.3` or `sm_86`.
_NUMBER = re.compile(r"\d(?<![\w.]\d)(?:x[0-9a-f]++|\d*+(?:\.\d++ ?m?s)?)")


class Candidate(Struct):
    row: Row
    score: float
    count: int


def rank(rows: list[Row], steps: list[FailedStep]) -> list[Candidate]:
    """One candidate for each distinct failure row, the likeliest cause first."""
    context = _Context(rows, steps)
    distinct: dict[str, Candidate] = {}
    for series in _series(rows):
        place = max(context.score(series[0]), context.score(series[-1]))
        if series[0].rule.body is Body.CHAIN:
            series.reverse()
        for position, row in enumerate(series, 1):
            score = row.rule.strength + place + PER_TENFOLD_PREDECESSORS * log10(position)
            candidate = distinct.setdefault(identity(row), Candidate(row, score, 0))
            candidate.count += row.repeats
            if score > candidate.score:
                candidate.score = score
                if not context.in_one_failed_step(candidate.row, row):
                    candidate.row = row
    return sorted(distinct.values(), key=lambda candidate: (-candidate.score, candidate.row.index))


def identity(row: Row) -> str:
    """What repeats of a row share. A heading has its message below, so it repeats nothing."""
    if row.text.endswith(":"):
        return f"{row.index} {row.text}"
    text = row.text[:300]
    location = _LOCATION.match(text)
    return _NUMBER.sub("", text[location.end() :] if location else text)


def _series(rows: list[Row]) -> Iterator[list[Row]]:
    """Runs of failures of one rule in one step. The first usually brought on the rest."""
    running: dict[str, list[Row]] = {}
    for row in rows:
        if row.rule.role in FAILURES:
            series = running.setdefault(row.rule.name, [])
            is_test = row.rule.role is Role.FAILED_TEST
            if series and row.index - series[-1].index > BURST_ROWS and not is_test:
                yield series
                series = running[row.rule.name] = []
            series.append(row)
        if row.rule.role in STEP_EDGES:
            yield from running.values()
            running = {}
    yield from running.values()


class _Context:
    def __init__(self, rows: list[Row], steps: list[FailedStep]) -> None:
        self._steps = steps
        self._step_ends = [step.end.index for step in steps]
        self._last_index = rows[-1].index
        self._reports = [row for row in rows if row.rule.role in _REPORTS]
        self._wrappers = [row.index for row in rows if row.rule.role in WRAPPERS]
        self._sure_causes = [row.index for row in rows if row.rule.strength >= CERTAIN]

    def score(self, row: Row) -> float:
        return self._place(row) + self._previous_failure(row) + self._next_report(row)

    def in_one_failed_step(self, first: Row, second: Row) -> bool:
        position = self._failed_step(first)
        return position is not None and position == self._failed_step(second)

    def _failed_step(self, row: Row) -> int | None:
        position = bisect_left(self._step_ends, row.index)
        is_inside = position < len(self._steps) and row.start >= self._steps[position].start
        return position if is_inside else None

    def _place(self, row: Row) -> float:
        if not self._steps:
            return PER_TENFOLD_DISTANCE * log10(1 + (self._last_index - row.index) / NEAR_LOG_END)
        position = self._failed_step(row)
        if position is None:
            return OUTSIDE_FAILED_STEP
        distance = self._step_ends[position] - row.index
        if row.rule.role is Role.FAILED_TEST:
            distance = min(distance, FARTHEST_TEST)
        later = IN_LATER_FAILED_STEP if position else 0.0
        slope = PER_TENFOLD_FROM_A_COMMAND if row.rule.name in _COMMANDS else PER_TENFOLD_DISTANCE
        return later + slope * log10(1 + distance / NEAR_STEP_END)

    def _previous_failure(self, row: Row) -> float:
        """A cause may be a consequence of the one before it; a wrapper wraps the one before it."""
        earlier = self._sure_causes if row.rule.role in CAUSES else self._wrappers
        position = bisect_left(earlier, row.index)
        is_close = position and row.index - earlier[position - 1] <= BURST_ROWS
        return FOLLOWS_ANOTHER if is_close else 0.0

    def _next_report(self, row: Row) -> float:
        """Whether the tool that printed the row went on to report success."""
        position = bisect_right(self._reports, row.index, key=_INDEX)
        if position == len(self._reports) or row.rule.role not in CAUSES:
            return 0.0
        report = self._reports[position]
        is_close = report.index - row.index <= BURST_ROWS
        return SURVIVED if is_close and report.rule.role in _SUCCESSES else 0.0
