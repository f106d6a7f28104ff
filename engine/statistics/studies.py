"""Ren and Zhu's two studies with people: distracting rates by generator, and teachers' ratings."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean, stdev

from engine.statistics.measures import wilson_interval

# Plausibility from 0 to 2, or None for an option that is a right answer too.
Rating = int | None
PLAUSIBILITIES = (0, 1, 2)


@dataclass(frozen=True)
class Rate:
    questions: int
    picks: int
    shown: int
    low: float
    high: float

    @property
    def rate(self) -> float:
        return self.picks / self.shown


def pooled_rate(questions: Sequence[tuple[int, int]]) -> Rate:
    """From each question's picks and times shown, with a 95% interval for questions like these.

    Answers to one question are alike, so Wilson's interval gets the effective number of answers
    that the spread between the questions implies, as Korn and Graubard propose.
    """
    count, (picks, shown) = len(questions), map(sum, zip(*questions, strict=True))
    if count < 2:
        return Rate(count, picks, shown, 0.0, 1.0)
    rate = picks / shown
    variance = sum((p - rate * n) ** 2 for p, n in questions) * count / (count - 1) / shown**2
    effective = min(shown, rate * (1 - rate) / variance) if variance else shown
    effective /= _t_over_z(count - 1) ** 2
    return Rate(count, picks, shown, *wilson_interval(rate * effective, effective))


def _t_over_z(freedom: int) -> float:
    """Student's 97.5% quantile over the normal one, by Fisher's series."""
    square = NormalDist().inv_cdf(0.975) ** 2
    terms = (
        (square + 1) / 4,
        (5 * square**2 + 16 * square + 3) / 96,
        (3 * square**3 + 19 * square**2 + 17 * square - 15) / 384,
    )
    return 1 + math.fsum(term / freedom**power for power, term in enumerate(terms, 1))


@dataclass(frozen=True)
class Rated:
    """`reliability` is the share of ratings that call an option wrong; only those grade it."""

    options: int
    ratings: int
    reliability: float
    plausibility: float | None
    spread: float | None


def rated(options: Sequence[Sequence[Rating]]) -> Rated:
    """From each option's ratings, of which there is at least one."""
    ratings = [rating for option in options for rating in option]
    points = [rating for rating in ratings if rating is not None]
    mean, spread = fmean(points) if points else None, stdev(points) if points[1:] else None
    return Rated(len(options), len(ratings), len(points) / len(ratings), mean, spread)


@dataclass(frozen=True)
class Agreement:
    """`kappa` is None if everyone always said the same, since chance would agree as often."""

    options: int
    observed: float
    kappa: float | None


def fleiss(options: Iterable[Sequence[Hashable]]) -> Agreement | None:
    """Over the options that two or more have rated; None if there are none."""
    counts = [Counter(option) for option in options if len(option) > 1]
    if not counts:
        return None
    observed = fmean(
        sum(math.perm(n, 2) for n in c.values()) / math.perm(c.total(), 2) for c in counts
    )
    said = set().union(*counts)
    chance = sum(fmean(c[rating] / c.total() for c in counts) ** 2 for rating in said)
    kappa = (observed - chance) / (1 - chance) if len(said) > 1 else None
    return Agreement(len(counts), observed, kappa)


def agreements(options: Sequence[Sequence[Rating]]) -> tuple[Agreement | None, Agreement | None]:
    """On reliability, and on plausibility."""
    return (
        fleiss([rating is None for rating in option] for option in options),
        fleiss([rating for rating in option if rating is not None] for option in options),
    )
