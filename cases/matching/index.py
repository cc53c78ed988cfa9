"""Find, among any number of signatures, the few that are worth comparing with a log."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from cases.matching.index_file import read_postings, write_postings
from cases.matching.postings import Array, Candidate, Postings, find_spans, hash_terms
from cases.matching.reading import Reading
from cases.matching.signature import Signature

MAX_CANDIDATES = 10
# A look-up reads the rarest terms' postings first and stops here, however many cases there are.
MAX_POSTINGS = 4000


class Candidates(NamedTuple):
    ranked: list[Candidate]
    holders: dict[str, int]
    """For each of the log's terms, how many cases have it."""


@dataclass(frozen=True)
class SignatureIndex:
    """A snapshot, and over it the cases that have changed since."""

    _snapshot: Postings
    _overlay: Postings
    _hidden_rows: Array
    """The snapshot's cases that were replaced or removed."""
    _hidden_hashes: Array

    @classmethod
    def build(cls, signatures: Iterable[Signature]) -> Self:
        return cls._of(Postings.build(signatures))

    @classmethod
    def load(cls, path: Path) -> Self:
        """Raises ValueError if the file is damaged."""
        return cls._of(read_postings(path))

    @classmethod
    def _of(cls, snapshot: Postings) -> Self:
        return cls(snapshot, Postings.build([]), np.empty(0, np.uint32), np.empty(0, np.uint32))

    def save(self, path: Path) -> None:
        postings = self._snapshot
        if self._is_edited:
            hidden = (postings.slugs[row] for row in self._hidden_rows)
            postings = postings.merged(self._overlay, hidden)
        write_postings(postings, path)

    def updated(self, changed: Iterable[Signature], removed: Iterable[str]) -> Self:
        """A slug that is both changed and removed stays, as changed."""
        newer, removed = Postings.build(changed), list(removed)
        touched = (self._snapshot.row_of(slug) for slug in [*newer.slugs, *removed])
        rows = list({row for row in touched if row is not None} - {*self._hidden_rows.tolist()})
        hashes = [hash_terms(self._snapshot.signature(row).terms) for row in rows]
        return type(self)(
            self._snapshot,
            self._overlay.merged(newer, removed),
            np.sort(np.concatenate([self._hidden_rows, np.array(rows, np.uint32)])),
            np.sort(np.concatenate([self._hidden_hashes, *hashes])),
        )

    def __len__(self) -> int:
        return len(self._snapshot.slugs) - len(self._hidden_rows) + len(self._overlay.slugs)

    def look_up(self, reading: Reading) -> Candidates:
        hashes = hash_terms(reading.where)
        of_line = [round(10 + 20 * line.strength) for line in reading.lines]
        strengths = np.fromiter(map(of_line.__getitem__, reading.where.values()), float)
        parts = [(self._snapshot, self._hidden_rows, *find_spans(self._snapshot.hashes, hashes))]
        holders = parts[0][-1]
        if self._is_edited:
            starts, counts = find_spans(self._overlay.hashes, hashes)
            parts.append((self._overlay, self._hidden_rows[:0], starts, counts))
            holders = holders + counts - find_spans(self._hidden_hashes, hashes)[1]
        holders_of = dict(zip(reading.where, holders.tolist(), strict=True))
        read: Array | slice = slice(None)
        if sum(holders_of.values()) > MAX_POSTINGS:
            rarest = np.lexsort((hashes, holders))
            read = rarest[holders.take(rarest).cumsum() <= MAX_POSTINGS]
        ranked: list[Candidate] = []
        for part, hidden, starts, counts in parts:
            ranked += part.best(starts[read], counts[read], strengths[read], hidden, MAX_CANDIDATES)
        ranked.sort(key=lambda candidate: (-candidate.score, candidate.slug))
        return Candidates(ranked[:MAX_CANDIDATES], holders_of)

    @property
    def _is_edited(self) -> bool:
        return bool(len(self._hidden_rows) or self._overlay.slugs)
