"""Pairs of a log and a case, each known to belong together or not, for the model to learn from."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from benchmarks.fitting.labelled_set import Labelled, LabelledSet
from cases.content import CaseContent
from cases.matching.comparison import closest_line, compare
from cases.matching.index import Candidates, SignatureIndex
from cases.matching.model import Features, measure
from cases.matching.postings import Candidate
from cases.matching.reading import Reading
from cases.matching.signature import Signature, signature_of
from cases.matching.wording import read_excerpts

# How much an example of each kind counts, beside a paste from the set.
BURIED, TERSE, HELD_OUT = 0.5, 0.3, 0.5


class Example(NamedTuple):
    features: Features
    is_right: bool
    weight: float
    fold: int | None
    """None for the library's examples, on which nothing is scored."""


def set_examples(labelled: LabelledSet) -> Iterator[Example]:
    index = SignatureIndex.build(map(signature_of, labelled.cases))
    yield from _against(index, labelled.pasted, 1.0)
    yield from _against(index, labelled.buried, BURIED)
    # Not every author writes a paragraph, and the model must not count on one.
    terse = (
        CaseContent(
            slug=case.slug, title=case.title if at % 2 else "", log_excerpt=case.log_excerpt
        )
        for at, case in enumerate(labelled.cases)
    )
    yield from _against(SignatureIndex.build(map(signature_of, terse)), labelled.pasted, TERSE)


def library_examples(library: Sequence[CaseContent]) -> Iterator[Example]:
    """Each case's first excerpt, against the rest of that case and against its look-alikes."""
    cases = [case for case in library if not (case.generic or case.requires or case.excludes)]
    signatures = {case.slug: signature_of(case) for case in cases}
    index = SignatureIndex.build(signatures.values())
    for case in cases:
        if case.more_excerpts:
            (reading,) = read_excerpts([case.log_excerpt])
            rest = signature_of(replace(case, log_excerpt=""))
            found, holders = index.updated([rest], []).look_up(reading)
            others = [
                one for one in found if not _share_a_line(one.signature, signatures[case.slug])
            ]
            candidates = Candidates([Candidate.unscored(rest), *others], holders)
            yield from _compared(candidates, reading, case.slug, HELD_OUT, None)


def _share_a_line(one: Signature, other: Signature) -> bool:
    """Two causes of one error are both right."""
    messages = [wording.lines[0].words for wording in one.wordings]
    return any(wording.lines[0].words in messages for wording in other.wordings)


def _against(index: SignatureIndex, logs: Iterable[Labelled], weight: float) -> Iterator[Example]:
    for log in logs:
        reading = log.inspection.reading
        yield from _compared(index.look_up(reading), reading, log.case, weight, log.fold)


def _compared(
    candidates: Candidates,
    reading: Reading,
    right: str | None,
    weight: float,
    fold: int | None,
) -> Iterator[Example]:
    for signature in (candidate.signature for candidate in candidates.ranked):
        if line := closest_line(signature.terms, reading):
            features = measure(compare(signature, line, reading), reading, candidates.holders)
            yield Example(features, signature.slug == right, weight, fold)
