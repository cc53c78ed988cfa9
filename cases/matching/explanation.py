"""Why a log does, or doesn't, match one case."""

from cases.logs.log import Log
from cases.matching.comparison import closest_line
from cases.matching.index import Candidates, SignatureIndex
from cases.matching.inspection import Inspection
from cases.matching.judging import judge
from cases.matching.match import Match
from cases.matching.objections import NO_FAILURE
from cases.matching.postings import Candidate
from cases.matching.signature import Signature


class Trial:
    """One case, which need not be saved, beside an index's other cases."""

    def __init__(self, signature: Signature, index: SignatureIndex) -> None:
        self._signature = signature
        self._candidate = Candidate.unscored(signature)
        self._index = index.updated([signature], [])

    def explain(self, log: Log) -> Match:
        """The match that the case would get."""
        inspection, slug = Inspection.of(log), self._signature.slug
        if closest_line(self._signature.terms, inspection.reading):
            rivals, holders = self._index.look_up(inspection.reading)
            ranked = [self._candidate, *(one for one in rivals if one.slug != slug)]
            for place, ruling in enumerate(judge(Candidates(ranked, holders), inspection)):
                if ruling.slug == slug:
                    return ruling.as_match(is_first=place == 0)
        if not self._signature.wordings:
            why = "This case has no log excerpt, so only a search in words can find it."
        elif not inspection.findings.errors:
            why = NO_FAILURE.text
        else:
            why = "Your log's errors have next to nothing in common with this case's excerpts."
        return Match(slug, 0.0, False, "resembles", "", [], [why])
