"""A large table of vectors in a half or a quarter of the memory."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from engine.models.encoder import Floats

ROWS_AT_ONCE = 512  # Unpacked, they still fit the processor's cache.


@dataclass(frozen=True)
class Packed:
    """Each row as whole numbers and a scale. Indexing gives floats again."""

    numbers: NDArray[np.signedinteger[Any]]
    scales: Floats

    @classmethod
    def of(cls, vectors: Floats, kind: type[np.signedinteger[Any]]) -> Self:
        """16 bits keep a product to about five digits, and 8 bits to three."""
        numbers, scales = np.empty(vectors.shape, kind), np.empty(len(vectors), np.float32)
        for rows in _blocks(len(vectors)):
            scales[rows] = np.abs(vectors[rows]).max(axis=1) / np.iinfo(kind).max + 1e-30
            numbers[rows] = np.rint(vectors[rows] / scales[rows, None])
        return cls(numbers, scales)

    def __len__(self) -> int:
        return len(self.scales)

    def __add__(self, other: Self) -> Self:
        numbers = np.concatenate([self.numbers, other.numbers])
        return type(self)(numbers, np.concatenate([self.scales, other.scales]))

    def take(self, rows: Any) -> Self:
        """These rows, still packed."""
        return type(self)(self.numbers[rows], self.scales[rows])

    def __getitem__(self, rows: Any) -> Floats:
        vectors: Floats = self.numbers[rows].astype(np.float32) * self.scales[rows][..., None]
        return vectors

    def products(self, others: Floats, count: int | None = None) -> Floats:
        """`others @ self[:count].T`, without ever unpacking it all."""
        numbers, scales = self.numbers[:count], self.scales[:count]
        found = np.empty((len(others), len(scales)), np.float32)
        for rows in _blocks(len(scales)):
            found[:, rows] = others @ numbers[rows].astype(np.float32).T
        found *= scales
        return found


def _blocks(rows: int) -> list[slice]:
    return [slice(start, start + ROWS_AT_ONCE) for start in range(0, rows, ROWS_AT_ONCE)]
