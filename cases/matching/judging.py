"""Decide which of the candidates to claim, and how they stand to one another."""

from collections.abc import Iterator

from cases.matching.comparison import closest_line, compare
from cases.matching.conditions import conditions_met
from cases.matching.index import Candidates
from cases.matching.inspection import Inspection
from cases.matching.key_line import KeyLine
from cases.matching.model import WEIGHTS, Features
from cases.matching.objections import NOT_THE_FAILURE, Objection
from cases.matching.postings import Candidate
from cases.matching.rarity import rarity
from cases.matching.reading import Reading
from cases.matching.ruling import CONFIDENT, Ruling
from cases.matching.signature import Signature
from cases.matching.words import pairs

_OUTRANKED = 0.4
_LIKELIEST = 4
_FAIR_PART = 0.3
# Once every cause has its case, a candidate needs this share of the last one's score.
_RIVAL = 0.5


def judge(
    candidates: Candidates, inspection: Inspection, weights: Features = WEIGHTS
) -> list[Ruling]:
    """The confident ones first, each failure's alternatives together."""
    waiting = list(_rule_on_each(candidates, inspection, weights))
    _doubt_bare_templates(waiting)
    waiting.sort(key=_by_confidence)
    claimed: list[Ruling] = []
    while confident := [ruling for ruling in waiting if ruling.is_confident]:
        best = _best_of(confident)
        causes = _claim([ruling for ruling in waiting if _is_alternative(ruling, best)], best.fit)
        claimed += causes
        waiting = [ruling for ruling in waiting if ruling not in causes]
        for ruling in waiting:
            if _is_same_failure(ruling, best):
                ruling.is_answered = True
                if ruling.fit >= CONFIDENT:
                    _outrank(ruling, causes[0])
            elif ruling.is_confident and not ruling.comparison.log_line.error:
                # A second failure must be one that was located.
                ruling.objections.append(NOT_THE_FAILURE)
    return claimed + sorted(waiting, key=_by_confidence)


def _rule_on_each(
    candidates: Candidates, inspection: Inspection, weights: Features
) -> Iterator[Ruling]:
    """The likeliest candidates come first. A later one needs a reason to be compared."""
    reading, unanswered = inspection.reading, inspection.findings.errors
    answer: Candidate | None = None
    for place, candidate in enumerate(candidates.ranked):
        is_outclassed = answer and candidate.score < _RIVAL * answer.score
        if is_outclassed and all(error.kind != "cause" for error in unanswered):
            return
        signature = candidate.signature
        line = closest_line(signature.terms, reading)
        if line and (
            (place < _LIKELIEST and not answer)
            or any(line.error is error for error in unanswered)
            or _has_a_line_in(reading, signature)
        ):
            comparison = compare(signature, line, reading)
            ruling = Ruling.on_its_own(comparison, inspection, candidates.holders, weights)
            if ruling.is_confident:
                answer = candidate
                unanswered = [error for error in unanswered if error is not line.error]
            yield ruling


def _has_a_line_in(reading: Reading, signature: Signature) -> bool:
    lines = (line for wording in signature.wordings for line in wording.lines)
    return any(line.share_in(reading.where.keys()) >= _FAIR_PART for line in lines)


def _by_confidence(ruling: Ruling) -> tuple[float, str]:
    return -ruling.confidence, ruling.slug


def _outrank(loser: Ruling, winner: Ruling) -> None:
    text = f"Another case, {winner.slug}, fits this error better."
    loser.objections.append(Objection(_OUTRANKED, text))


def _doubt_bare_templates(rulings: list[Ruling]) -> None:
    """A specific case yields to a generic one if the log has nothing of it but their template."""
    generics = [ruling for ruling in rulings if ruling.comparison.signature.generic]
    generic = max(generics, key=lambda ruling: ruling.fit, default=None)
    if generic is None or not generic.has_template:
        return
    template = generic.comparison.signature.terms
    for ruling in rulings:
        ours = ruling.comparison
        if ours.log_line is generic.comparison.log_line and ruling not in generics:
            named = (ours.signature.subjects & ours.near).difference(template)
            if not named and not ruling.shows_whole_excerpt:
                _outrank(ruling, generic)


def _best_of(confident: list[Ruling]) -> Ruling:
    """The likeliest, unless the log holds a rival's whole excerpt and that covers as much."""
    likeliest = confident[0]
    quoted = [
        ruling
        for ruling in confident[1:]
        if ruling.shows_whole_excerpt and _is_same_failure(ruling, likeliest)
    ]
    if not quoted:
        return likeliest
    return max(
        [likeliest, *quoted], key=lambda ruling: (_covered(ruling), ruling.shows_whole_excerpt)
    )


def _covered(ruling: Ruling) -> int:
    """How many terms of the log's errors the excerpt has."""
    lines = ruling.comparison.wording.lines
    terms = {term for line in lines for term in (*line.words, *pairs(line.words))}
    return len(terms & ruling.inspection.reading.where.keys())


def _is_alternative(ruling: Ruling, best: Ruling) -> bool:
    """Whether the two cases were written for the very same error."""
    ours, theirs = ruling.comparison, best.comparison
    if ruling.objections or not _is_same_failure(ruling, best):
        return False
    if ours.wording.digest == theirs.wording.digest:
        return True
    return ruling.is_confident and _message(ours.case_line) == _message(theirs.case_line)


def _message(line: KeyLine) -> list[str]:
    return [word for word in line.words if rarity(word)]


def _is_same_failure(one: Ruling, other: Ruling) -> bool:
    ours, theirs = one.comparison.log_line, other.comparison.log_line
    is_one_error = ours.error is not None and ours.error is theirs.error
    return is_one_error or ours in other.paired or theirs in one.paired


def _claim(causes: list[Ruling], fit: float) -> list[Ruling]:
    first, *others = causes = sorted(causes, key=_by_support)
    first.fit, first.relation = fit, "other_failure"
    for other in others:
        other.fit, other.relation, other.alternative_to = fit, "alternative", first.slug
    return causes


def _by_support(ruling: Ruling) -> tuple[int, float, int, bool, int, str]:
    """The cause that the log bears out best; then one with a fix, and the one seen in most ways."""
    signature = ruling.comparison.signature
    return (
        -conditions_met(signature, ruling.inspection),
        round(ruling.features.hint_missing),
        -len(ruling.paired),
        signature.is_open,
        -len(signature.wordings),
        signature.slug,
    )
