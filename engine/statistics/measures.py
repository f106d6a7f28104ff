"""The textbook formulas, which scipy would give at the price of the bot's start-up time."""

import math
from collections.abc import Sequence
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)
# Sums of equal marks differ in their last bits, which must not pass for variance.
_ROUNDING = 1e-18


def _squares(values: Sequence[float]) -> float:
    mean = sum(values) / len(values)
    total = math.dist(values, [mean] * len(values)) ** 2
    return total if total > _ROUNDING else 0.0


def correlation(pairs: Sequence[tuple[float, float]]) -> float | None:
    """Pearson's r, or None where either side does not vary."""
    if not pairs:
        return None
    xs, ys = zip(*pairs, strict=True)
    spread = math.sqrt(_squares(xs) * _squares(ys))
    if not spread:
        return None
    mean_x, mean_y = sum(xs) / len(xs), sum(ys) / len(ys)
    return max(-1.0, min(1.0, sum((x - mean_x) * (y - mean_y) for x, y in pairs) / spread))


def cronbach_alpha(rows: Sequence[Sequence[float]]) -> float | None:
    """A row holds one learner's marks. None with under two items, or if all totals are equal."""
    columns = list(zip(*rows, strict=True))
    if len(columns) < 2 or not (totals := _squares([sum(row) for row in rows])):
        return None
    return len(columns) / (len(columns) - 1) * (1 - sum(map(_squares, columns)) / totals)


def wilson_interval(picks: float, shown: float) -> tuple[float, float]:
    """The 95% score interval of picks ÷ shown."""

    def lower(count: float) -> float:
        reach = _Z * math.sqrt(count * (shown - count) / shown + _Z**2 / 4)
        return (count + _Z**2 / 2 - reach) / (shown + _Z**2) if count else 0.0

    return lower(picks), 1 - lower(shown - picks)
