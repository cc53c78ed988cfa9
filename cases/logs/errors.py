"""What is found in a log."""

from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from cases.logs.rules.rule import Role

Kind = Literal["cause", "wrapper", "warning"]


class Line(Struct, frozen=True, gc=False):
    """A cleaned line, numbered as `grep -n` numbers what was sent."""

    number: int
    text: str
    role: Role = Role.HARMLESS


@dataclass(frozen=True, slots=True)
class Error:
    """One failure: a compiler diagnostic, a traceback, a failed test."""

    line: int
    first_line: int
    last_line: int
    text: str
    kind: Kind
    """A warning is among the errors only if it reports a failure, such as a retry."""
    rule: str
    """`tool/what`, as named in the tables."""
    count: int
    weight: float
    """From 0 to 1: how likely it is that this error is the cause."""
    lines: tuple[Line, ...]
    """The few lines that state the failure, the head line first."""


@dataclass(frozen=True, slots=True)
class Findings:
    errors: list[Error]
    """The likeliest cause first. Empty when nothing failed."""
    other_lines: list[Line]
    """Lines that aren't the failure but that a case might still match."""
