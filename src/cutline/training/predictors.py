"""Fitted models as plain arrays, scored with NumPy alone.

Each takes the encoded matrix and gives one column of probabilities for each class.
"""

from dataclasses import dataclass
from typing import ClassVar, Protocol

import numpy as np

from cutline.common.parallel import blocks
from cutline.common.types import Array

MOST_DEPTH = 64
_CELLS = 1 << 17  # in a working array, so that it stays in the cache
_TIE = 1e-9


class Predictor(Protocol):
    def probabilities(self, matrix: Array) -> Array: ...


def from_margins(margins: Array) -> Array:
    """The softmax of one margin for each class, or the sigmoid of the second class's log-odds."""
    if margins.shape[1] == 1:
        margins = np.hstack([np.zeros_like(margins), margins])
    return normalised(np.exp(margins - margins.max(1, keepdims=True)))


def normalised(values: Array) -> Array:
    """Each row divided by its sum."""
    probs: Array = values / values.sum(1, keepdims=True)
    return probs


def output_count(classes: int) -> int:
    """How many margins a model gives: two classes need only one."""
    return 1 if classes == 2 else classes


def _all_below(indexes: Array, limit: int) -> bool:
    return indexes.dtype.kind == "i" and bool(((indexes >= 0) & (indexes < limit)).all())


@dataclass(frozen=True, eq=False)
class Linear:
    """Logistic regression or LDA: the margins are matrix @ coefficients.T + intercepts."""

    kind: ClassVar[str] = "linear"
    coefficients: Array
    intercepts: Array

    def probabilities(self, matrix: Array) -> Array:
        # Unlike BLAS, einsum rounds a row in the same way whichever rows come with it.
        return from_margins(np.einsum("ij,kj->ik", matrix, self.coefficients) + self.intercepts)

    def is_valid(self, width: int, classes: int) -> bool:
        outputs = output_count(classes)
        return self.coefficients.shape == (outputs, width) and self.intercepts.shape == (outputs,)


@dataclass(frozen=True, eq=False)
class Trees:
    """Boosted trees, with the nodes of all in shared arrays. A leaf is its own two children."""

    kind: ClassVar[str] = "trees"
    baseline: Array
    roots: Array  # one row for each round, and one column for each output
    feature: Array
    cut: Array
    children: Array  # where to go when the value is at most `cut`, and where otherwise
    value: Array

    def _depth(self) -> int:
        nodes = np.unique(self.roots)
        for depth in range(MOST_DEPTH):
            below = self.children[nodes]
            if (below == nodes[:, None]).all():
                return depth
            nodes = np.unique(below)
        return MOST_DEPTH

    def probabilities(self, matrix: Array) -> Array:
        margins, depth = np.empty((len(matrix), len(self.baseline))), self._depth()
        roots = self.roots.T.ravel()
        for block in blocks(len(matrix), _CELLS // 4 // len(roots) + 1):
            rows = np.ascontiguousarray(matrix[block])
            starts = np.arange(len(rows))[:, None] * rows.shape[1]
            nodes = np.tile(roots, (len(rows), 1))
            for _ in range(depth):
                is_above = rows.take(starts + self.feature.take(nodes)) > self.cut.take(nodes)
                nodes = self.children.take(2 * nodes + is_above)
            margins[block] = self.value.take(nodes).reshape(len(rows), -1, len(self.roots)).sum(2)
        return from_margins(margins + self.baseline)

    def is_valid(self, width: int, classes: int) -> bool:
        nodes, outputs = self.value.size, output_count(classes)
        return (
            self.feature.shape == self.cut.shape == self.value.shape == (nodes,)
            and self.children.shape == (nodes, 2)
            and self.baseline.shape == self.roots.shape[1:] == (outputs,)
            and 0 < self.roots.size <= nodes
            and _all_below(self.feature, width)
            and _all_below(self.roots, nodes)
            and _all_below(self.children, nodes)
            and self._depth() < MOST_DEPTH
        )


@dataclass(frozen=True, eq=False)
class Neighbours:
    """k-nearest neighbours. Every row that ties with the k-th nearest has a vote.

    `points` are the training rows, ordered by class.
    """

    kind: ClassVar[str] = "neighbours"
    points: Array
    sizes: Array  # the rows of each class
    weights: Array  # what one vote of each class counts
    k: Array

    def votes(self, matrix: Array) -> Array:
        votes = np.empty((len(matrix), len(self.sizes)))
        k, ends = int(self.k), np.cumsum(self.sizes)
        # One product gives each squared distance, less the row's own square.
        points = np.vstack([-2 * self.points.T, np.square(self.points).sum(1)])
        for block in blocks(len(matrix), _CELLS // len(self.points) + 16):
            rows = matrix[block]
            distances = np.hstack([rows, np.ones((len(rows), 1))]) @ points
            reach = np.partition(distances, k - 1, 1)[:, k - 1, None]
            is_near = distances <= reach + _TIE * (1 + np.abs(reach))
            for index, part in enumerate(np.split(is_near, ends[:-1], 1)):
                votes[block, index] = np.bitwise_count(np.packbits(part, 1)).sum(1)
        return votes

    def probabilities(self, matrix: Array) -> Array:
        # One more vote, shared as the classes are, keeps a unanimous result from being certain.
        return normalised((self.votes(matrix) + self.sizes / self.sizes.sum()) * self.weights)

    def is_valid(self, width: int, classes: int) -> bool:
        return (
            self.points.shape[1:] == (width,)
            and self.sizes.shape == self.weights.shape == (classes,)
            and _all_below(self.sizes, len(self.points))
            and self.sizes.sum() == len(self.points)
            and bool((self.weights > 1e-100).all())
            and self.k.shape == ()
            and _all_below(self.k - 1, len(self.points))
        )


PREDICTORS = {each.kind: each for each in (Linear, Trees, Neighbours)}
