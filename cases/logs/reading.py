"""Choose the rows to read: all of a paste; of a long log, the flagged ones and its last words."""

from bisect import bisect_left
from itertools import islice
from typing import NamedTuple

from cases.logs import neighbours, tracebacks
from cases.logs.flagging import Flags, count_repeats, flag_lines, weak_lines
from cases.logs.outcome import RUNNER_EPILOGUE, FailedStep, begins, failed_steps
from cases.logs.rules.rule import CERTAIN
from cases.logs.scanning import line_start
from cases.logs.transcript import Row, Transcript

_MAX_STEPS = 3
_MAX_FRAMING_ROWS = 200
_MAX_STRONG_ROWS = 200
_MAX_STRONG_ROWS_ELSEWHERE = 8
_MAX_WEAK_BYTES = 512 * 1024
# A weak line further above a sure cause than this can neither outrank it nor belong to it.
_ABOVE_A_CAUSE_BYTES = 2 * 1024
# From this many rows on, a log is a job's whole output rather than a cutting.
_WHOLE_JOB_ROWS = 100


class _Effort(NamedTuple):
    """How much is read of a part's end, besides its lines with a strong cue."""

    last_rows: int
    weak_rows: int


_WITHOUT_A_CAUSE = _Effort(last_rows=20, weak_rows=60)
_BESIDE_A_CAUSE = _Effort(last_rows=10, weak_rows=12)


def read_rows(transcript: Transcript, *, whole: bool) -> list[Row]:
    """Reading a row adds it to the transcript, which in the end lists them all."""
    steps, repeats = (failed_steps(transcript.all_rows()), {}) if whole else _skim(transcript)
    rows = transcript.rows_read()
    tracebacks.resolve(transcript, rows)
    neighbours.blame_listed_items(transcript, rows)
    neighbours.blame_strict_warnings(rows)
    neighbours.extend_warnings(transcript, rows)
    if whole:
        neighbours.excuse_remarks(rows)
    if steps and rows[-1].index >= _WHOLE_JOB_ROWS:
        neighbours.suspect_red_rows(transcript, steps[0])
        neighbours.suspect_last_output(transcript, steps[0])
    rows = transcript.rows_read()
    for row in rows:
        row.repeats = repeats.get(row.start, 1)
    return rows


def _skim(transcript: Transcript) -> tuple[list[FailedStep], dict[int, int]]:
    """Find the steps that failed, and spend the reading on them."""
    flags = flag_lines(transcript.data)
    steps = _read_framing(transcript, flags)[:_MAX_STEPS]
    last = transcript.row_at(line_start(transcript.data, len(transcript.data) - 1))
    list(islice(transcript.above(last), RUNNER_EPILOGUE))
    parts = [(step.start, step.end) for step in steps] or [(0, last)]
    repeats: dict[int, int] = {}
    for start, end in parts:
        repeats |= _read_part(transcript, flags.strong, start, end)
    before = bisect_left(flags.strong, parts[0][0])
    after = bisect_left(flags.strong, parts[-1][1].start)
    for start in (flags.strong[:before] + flags.strong[after:])[-_MAX_STRONG_ROWS_ELSEWHERE:]:
        transcript.row_at(start)
    return steps, repeats


def _read_framing(transcript: Transcript, flags: Flags) -> list[FailedStep]:
    """How each step ended, and where those that failed began."""
    ends = [transcript.row_at(start) for start in _both_ends(flags.step_ends, _MAX_FRAMING_ROWS)]
    for step in failed_steps(ends)[:_MAX_STEPS]:
        earlier = [start for start in flags.step_beginnings if step.start <= start < step.end.start]
        for row in map(transcript.row_at, reversed(earlier[-_MAX_FRAMING_ROWS:])):
            if begins(row, step.end):
                break
    return failed_steps(transcript.rows_read())


def _read_part(transcript: Transcript, strong: list[int], first: int, end: Row) -> dict[int, int]:
    """Returns how many lines each one with a strong cue stands for."""
    inside = strong[bisect_left(strong, first) : bisect_left(strong, end.end)]
    repeats = count_repeats(transcript.data, inside)
    distinct = _both_ends([start for start in inside if repeats[start]], _MAX_STRONG_ROWS)
    sure = [start for start in distinct if transcript.row_at(start).rule.strength >= CERTAIN]
    effort = _BESIDE_A_CAUSE if sure else _WITHOUT_A_CAUSE
    *_, top = end, *islice(transcript.above(end), effort.last_rows)
    first = max(first, top.start - _MAX_WEAK_BYTES, sure[-1] - _ABOVE_A_CAUSE_BYTES if sure else 0)
    unread = (at for at in weak_lines(transcript.data, first, top.start) if at not in repeats)
    for start in islice(unread, effort.weak_rows):
        transcript.row_at(start)
    return repeats


def _both_ends(starts: list[int], budget: int) -> list[int]:
    """A cause is near the end, or it is the first of a flood."""
    if len(starts) <= budget:
        return starts
    return starts[: budget // 4] + starts[budget // 4 - budget :]
