"""An immutable set of signatures, with the cases that hold each term in flat arrays."""

import zlib
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from cases.matching.signature import Signature

Array = NDArray[Any]


class Candidate(Struct, frozen=True):
    """A case that shares terms with a log. Most are passed over without being unpacked."""

    score: int
    slug: str
    packed: bytes

    @classmethod
    def unscored(cls, signature: Signature) -> Self:
        return cls(0, signature.slug, _pack(signature))

    @property
    def signature(self) -> Signature:
        return _unpack(self.packed)


def hash_terms(terms: Iterable[str]) -> Array:
    return np.fromiter(map(zlib.crc32, map(str.encode, terms)), np.uint32)


@dataclass(frozen=True)
class Postings:
    slugs: list[str]
    """In order. A case's place here is its row."""
    hashes: Array
    """In order, one for each term of each case; `rows` and `weights` run beside it."""
    rows: Array
    weights: Array
    packed: Array
    """The compressed signatures, end to end; a row's lies between two `offsets`."""
    offsets: Array

    @classmethod
    def build(cls, signatures: Iterable[Signature]) -> Self:
        entries = {signature.slug: _entry(signature) for signature in signatures}
        slugs = sorted(entries)
        hashes = [entries[slug][0] for slug in slugs]
        weights = [entries[slug][1] for slug in slugs]
        blobs = [entries[slug][2] for slug in slugs]
        rows = np.repeat(np.arange(len(slugs)), list(map(len, hashes)))
        return cls._sorted(slugs, _join(hashes), rows, _join(weights), blobs)

    def merged(self, newer: "Postings", dropped: Iterable[str]) -> Self:
        """Without the dropped cases, and with the newer ones in place of their namesakes."""
        gone = {*dropped, *newer.slugs}
        slugs = sorted({*self.slugs} - gone | {*newer.slugs})
        new_row = {slug: row for row, slug in enumerate(slugs)}
        old_rows = np.array([-1 if slug in gone else new_row[slug] for slug in self.slugs], int)
        newer_rows = np.array([new_row[slug] for slug in newer.slugs], int)
        rows = _join([old_rows[self.rows], newer_rows[newer.rows]])
        kept = rows >= 0
        blobs = {
            slug: part._blob(row) for part in (self, newer) for row, slug in enumerate(part.slugs)
        }
        return self._sorted(
            slugs,
            _join([self.hashes, newer.hashes])[kept],
            rows[kept],
            _join([self.weights, newer.weights])[kept],
            [blobs[slug] for slug in slugs],
        )

    @classmethod
    def _sorted(
        cls, slugs: list[str], hashes: Array, rows: Array, weights: Array, blobs: list[bytes]
    ) -> Self:
        order = np.argsort(hashes, kind="stable")
        return cls(
            slugs,
            hashes[order].astype(np.uint32),
            rows[order].astype(np.uint32),
            weights[order].astype(np.uint8),
            np.frombuffer(b"".join(blobs), np.uint8),
            np.cumsum([0, *map(len, blobs)], dtype=np.int64),
        )

    def row_of(self, slug: str) -> int | None:
        row = bisect_left(self.slugs, slug)
        return row if self.slugs[row : row + 1] == [slug] else None

    def signature(self, row: int) -> Signature:
        return _unpack(self._blob(row))

    def _blob(self, row: int) -> bytes:
        return self.packed.data[self.offsets.item(row) : self.offsets.item(row + 1)].tobytes()

    def best(
        self, starts: Array, counts: Array, strengths: Array, hidden: Array, limit: int
    ) -> list[Candidate]:
        """The cases that score most over these spans; of equals, the first."""
        at = (starts - counts.cumsum() + counts).repeat(counts)
        at += np.arange(len(at))
        # Whole numbers, so that a sum doesn't depend on the order of its terms.
        shares = self.weights.take(at) * strengths.repeat(counts)
        scores = np.bincount(self.rows.take(at), shares, len(self.slugs))
        scores.put(hidden, 0)
        (rows,) = (scores > 0).nonzero()
        # Score and row in one number, since sorting is many times as fast as a stable argsort.
        keys = rows - scores.take(rows) * len(self.slugs)
        keys.sort()
        ranked = [divmod(int(key), len(self.slugs)) for key in keys[:limit].tolist()]
        return [Candidate(-score, self.slugs[row], self._blob(row)) for score, row in ranked]


def find_spans(hashes: Array, wanted: Array) -> tuple[Array, Array]:
    """Where each wanted hash starts among the sorted ones, and how many there are."""
    starts = hashes.searchsorted(wanted)
    return starts, hashes.searchsorted(wanted, "right") - starts


def _entry(signature: Signature) -> tuple[Array, Array, bytes]:
    terms = signature.terms
    weights = np.ceil(np.fromiter(terms.values(), float).clip(max=1) * 255).astype(np.uint8)
    return hash_terms(terms), weights, _pack(signature)


def _pack(signature: Signature) -> bytes:
    return zlib.compress(signature.to_json().encode())


@lru_cache(maxsize=2000)
def _unpack(blob: bytes) -> Signature:
    return Signature.from_json(zlib.decompress(blob))


def _join(arrays: Sequence[Array]) -> Array:
    return np.concatenate([np.empty(0, np.uint8), *arrays])
