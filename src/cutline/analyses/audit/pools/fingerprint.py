"""A short text that changes when a pool does, and not when it is moved or saved again."""

import hashlib
from abc import abstractmethod

import numpy as np

from cutline.analyses.audit.pool import Pool
from cutline.common.lazy import lazy
from cutline.common.types import Array


class FingerprintedPool(Pool):
    @abstractmethod
    def _checksum(self) -> int:
        """Of each row's key together with its score, in any order of rows."""

    @abstractmethod
    def release(self) -> None:
        """Let go of the rows. The bands stay, which is all that a result needs."""

    @lazy
    def checksum(self) -> int:
        """Unlike the fingerprint, the same whatever threshold is tested."""
        return self._checksum() % 2**64

    @lazy
    def fingerprint(self) -> str:
        sizes = self.bands.rows.astype("<i8").tobytes()
        return hashlib.sha256(f"{self.checksum}".encode() + sizes).hexdigest()[:32]


def checksum(keys: Array, scores: Array) -> int:
    """The sum of a hash of each row, so that those of a pool's parts add up.

    Scores count as float32, since a spreadsheet or a parser may change a double's last digits.
    """
    with np.errstate(over="ignore"):
        bits = (scores.astype(np.float32) + np.float32(0)).view(np.uint32)
    if keys.dtype.kind not in "iu":
        from pandas.util import hash_array

        keys = hash_array(keys.astype(object), categorize=False)
    return int(_mixed(_mixed(keys.astype(np.uint64)) + bits).sum())


def _mixed(words: Array) -> Array:
    """The finaliser of SplitMix64 (Steele, Lea and Flood 2014)."""
    words = (words ^ (words >> 30)) * np.uint64(0xBF58476D1CE4E5B9)
    words = (words ^ (words >> 27)) * np.uint64(0x94D049BB133111EB)
    return words ^ (words >> 31)
