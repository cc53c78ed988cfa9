"""A keyword index's answer, in arrays: a common word finds most of the cases."""

import hashlib
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.int64]


class Scores(NamedTuple):
    keys: Keys
    values: NDArray[np.float32]


NO_SCORES = Scores(np.empty(0, np.int64), np.empty(0, np.float32))


def key_of(slug: str) -> int:
    return int.from_bytes(hashlib.blake2b(slug.encode(), digest_size=8).digest(), signed=True)
