"""Answering a log, or a description in words."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from cases.logs.advice import Advice
from cases.logs.errors import Error
from cases.logs.locate import locate_errors
from cases.logs.log import BadLogError, Log, read_log
from cases.logs.redaction import redact
from cases.matching.diagnosis import Diagnosis, diagnose
from cases.matching.match import Match
from cases.models import Case
from cases.services.revisions import published
from cases.services.signatures import current_index

if TYPE_CHECKING:
    from cases.search.catalog import Facet
    from cases.services.searching import Hit

DESCRIPTION_RESULTS = 5
DESCRIPTION_LINES = 200
MAX_EXCERPT_LENGTH = 4000
SEARCH_UNAVAILABLE = Advice(
    "search_unavailable",
    "The keyword search is out of reach, so cases may be missing here. Matching a log still works.",
)


@dataclass(frozen=True)
class Answer:
    log: Log
    diagnosis: Diagnosis
    matches: list[tuple[Match, Case]]
    # For a description: its matches as the search shows them.
    hits: "list[Hit]" = field(default_factory=list)
    facets: "list[Facet]" = field(default_factory=list)

    @property
    def is_description(self) -> bool:
        return self.diagnosis.verdict == "no_error" and self.log.is_prose

    @property
    def description(self) -> str:
        return " ".join(" ".join(self.log.lines(1, DESCRIPTION_LINES)).split())


def answer_log(raw: bytes) -> Answer:
    log = read_log(raw)
    diagnosis = diagnose(log, current_index())
    slugs = [match.slug for match in diagnosis.matches]
    cases = {case.slug: case for case in published(slugs).defer("signature")} if slugs else {}
    matches = [(match, cases[match.slug]) for match in diagnosis.matches if match.slug in cases]
    if len(matches) < len(slugs):
        return answer_log(raw)  # a case was withdrawn just now, and the verdict may rest on it
    answer = Answer(log, diagnosis, matches)
    return _found_by_words(answer) if answer.is_description else answer


def excerpt_of(error: Error) -> str:
    """The redacted lines that state an error: all of a log that may be kept."""
    lines = sorted(error.lines, key=lambda line: line.number)
    return keepable("\n".join(line.text for line in lines))


def keepable(lines: str) -> str:
    return redact(lines).replace("\0", "")[:MAX_EXCERPT_LENGTH]


def log_of(excerpt: str) -> Log | None:
    try:
        return read_log(excerpt.encode(errors="replace"))
    except BadLogError:
        return None


def excerpt_in(text: str) -> str:
    log = log_of(text)
    errors = locate_errors(log).errors if log else []
    return excerpt_of(errors[0]) if errors else ""


def _found_by_words(answer: Answer) -> Answer:
    # Imported here, so that a command that is given a log never loads the search engine.
    from cases.services.searching import search_description

    results = search_description(answer.description)
    hits = results[:DESCRIPTION_RESULTS]
    why = ["Found by its words: there is no error line to compare."]
    matches = [
        (Match(hit.case.slug, 0.0, False, "resembles", "", [], why), hit.case) for hit in hits
    ]
    advice = [] if results.has_keywords else [SEARCH_UNAVAILABLE]
    return Answer(
        answer.log, replace(answer.diagnosis, advice=advice), matches, hits, results.facets
    )
