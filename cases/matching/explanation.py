"""Why a log does, or doesn't, match one case."""

from cases.logs.log import Log
from cases.matching.index import Candidates, SignatureIndex
from cases.matching.inspection import Inspection
from cases.matching.judging import judge
from cases.matching.match import Match
from cases.matching.objections import NO_FAILURE
from cases.matching.postings import Candidate
from cases.matching.signature import Signature


def explain(log: Log, signature: Signature, index: SignatureIndex) -> Match:
    """The match that the case would get beside the index's other cases. It need not be saved."""
    inspection = Inspection.of(log)
    rivals, holders = index.updated([signature], []).look_up(inspection.reading)
    ranked = [Candidate.unscored(signature), *(one for one in rivals if one.slug != signature.slug)]
    for place, ruling in enumerate(judge(Candidates(ranked, holders), inspection)):
        if ruling.slug == signature.slug:
            return ruling.as_match(is_first=place == 0)
    if not signature.wordings:
        why = "This case has no log excerpt, so only a search in words can find it."
    elif not inspection.findings.errors:
        why = NO_FAILURE.text
    else:
        why = "Your log's errors have next to nothing in common with this case's excerpts."
    return Match(signature.slug, 0.0, False, "resembles", "", [], [why])
