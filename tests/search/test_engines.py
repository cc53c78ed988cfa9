"""The two keyword engines, side by side."""

import random

import pytest

from cases.content import CaseContent
from cases.search.opensearch_engine import OpenSearchEngine
from cases.search.whoosh_engine import WhooshEngine


@pytest.mark.full
def test_both_score_alike_across_a_large_segment(opensearch, tmp_path):
    """Lucene changes scorers every few thousand cases, according to which terms occur there."""
    dice = random.Random(1)
    stretches = [["disk", "quota"], ["disk"], ["quota", "inode"], ["inode"]]
    cases = [
        CaseContent(slug=f"n{number}", title=" ".join(dice.choices([*words, "full", "tape"], k=3)))
        for number, words in enumerate(words for words in stretches for _ in range(4500))
    ]
    scores = []
    for engine in (WhooshEngine(tmp_path, "1"), OpenSearchEngine(opensearch.new_index(), "1")):
        engine.rebuild(cases, "1-a")
        keys, values = engine.scores(["disk", "quota", "inod"])
        scores.append(dict(zip(keys.tolist(), values.tolist(), strict=True)))
    assert len(scores[0]) > 10_000
    assert scores[1] == pytest.approx(scores[0], rel=0.02)
