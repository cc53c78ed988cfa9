"""The matcher's figures on a labelled set, with knowledge bases of several sizes."""

from collections.abc import Callable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from benchmarks.fitting.labelled_set import Labelled, LabelledSet
from cases.matching.diagnosis import diagnose_inspected
from cases.matching.index import SignatureIndex
from cases.matching.model import Features
from cases.matching.signature import signature_of


class Outcome(NamedTuple):
    has_case: bool
    is_first: bool
    is_known: bool
    confidence: float


def report(labelled: LabelledSet, by_fold: Sequence[Features]) -> Iterator[str]:
    """Each log is judged with the weights that were fitted without its fold."""
    signatures = {case.slug: signature_of(case) for case in labelled.cases}
    whole = SignatureIndex.build(signatures.values())

    def closest(log: Labelled, count: int) -> SignatureIndex:
        """The hardest small knowledge base: the log's own case, then its nearest look-alikes."""
        own = [signatures[log.case]] if log.case else []
        others = [one.signature for one in whole.look_up(log.inspection.reading).ranked]
        return SignatureIndex.build([*own, *(one for one in others if one not in own)][:count])

    def run(logs: list[Labelled], index_for: Callable[[Labelled], SignatureIndex]) -> list[Outcome]:
        return [outcome_of(log, index_for(log), by_fold[log.fold]) for log in logs]

    pasted = run(labelled.pasted, lambda _: whole)
    removed = run(labelled.pasted, lambda log: whole.updated([], [log.case or ""]))
    yield f"pasted: {figures(pasted)}"
    yield f"buried: {figures(run(labelled.buried, lambda _: whole))}"
    yield f"pasted, 5 cases: {figures(run(labelled.pasted, lambda log: closest(log, 5)))}"
    yield f"pasted, 1 case: {figures(run(labelled.pasted, lambda log: closest(log, 1)))}"
    removed = [one._replace(has_case=False) for one in removed if one.has_case]
    yield f"pasted, its case removed: {figures(removed)}"
    for low, high in ((0, 0.3), (0.3, 0.65), (0.65, 0.9), (0.9, 1)):
        if band := [one for one in pasted + removed if low < one.confidence <= high]:
            right = fmean(one.is_first for one in band)
            yield f"confidence {low} to {high}: {len(band)} first matches, {right:.0%} right"


def outcome_of(log: Labelled, index: SignatureIndex, weights: Features) -> Outcome:
    diagnosis = diagnose_inspected(log.inspection, index, weights)
    first = diagnosis.matches[0] if diagnosis.matches else None
    return Outcome(
        has_case=log.case is not None,
        is_first=first is not None and first.slug == log.case,
        is_known=diagnosis.verdict == "known",
        confidence=first.confidence if first else 0.0,
    )


def figures(outcomes: list[Outcome]) -> dict[str, float]:
    with_case = [one for one in outcomes if one.has_case]
    flags = {
        "first": [one.is_first for one in with_case],
        "answered": [one.is_known and one.is_first for one in with_case],
        "misled": [one.is_known and not one.is_first for one in with_case],
        "false_alarms": [one.is_known for one in outcomes if not one.has_case],
    }
    return {name: round(100 * fmean(shares), 1) for name, shares in flags.items() if shares}
