"""From shortlists to the options that learners see."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, tee
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from engine.distractors.evidence import evidence
from engine.distractors.features import Features
from engine.distractors.gate import MOST_RISK, Gate
from engine.distractors.shortlist import Shortlist
from engine.distractors.trees import Trees
from engine.models.option_sheet import MOST_OPTIONS

APPEAL_FILE = "appeal.txt.gz"
MOST_SHEETS = 4
PRICE_OF_NONSENSE = 2.0


class Standard(NamedTuple):
    """An option's merit is its appeal, plus the ranker's chance, less its risk, at these rates."""

    most_risk: float = MOST_RISK
    worth_of_chance: float = 60.0
    price_of_risk: float = 1.25  # For as much as is allowed.


class Option(NamedTuple):
    text: str
    risk: float  # Of being right too.
    appeal: float  # Near 1 if it surely tempts, 0 if it is dull, and below for nonsense.


@dataclass(frozen=True)
class Chooser:
    gate: Gate
    appeal: Trees

    def choose(
        self, shortlists: Sequence[Shortlist], top: int, standard: Standard, *, enough: int
    ) -> list[list[Option]]:
        """Up to `top` options for each gap, reading down its ranking until `enough` have passed."""
        rankings = [shortlist.ranked() for shortlist in shortlists]
        chosen: list[list[Option]] = [[] for _ in shortlists]
        for _ in range(MOST_SHEETS):
            short = [at for at, options in enumerate(chosen) if len(options) < enough]
            sheets, texts = tee(dict(islice(rankings[at], MOST_OPTIONS)) for at in short)
            described = evidence([shortlists[at] for at in short], map(list, texts))
            for at, options, found in zip(short, sheets, described, strict=True):
                for option in self._by_merit(options, found, standard) if options else ():
                    if (
                        option.risk <= standard.most_risk
                        and len(chosen[at]) < top
                        and not shortlists[at].clashes(option.text, [o.text for o in chosen[at]])
                    ):
                        chosen[at].append(option)
        return chosen

    def _by_merit(
        self, chances: dict[str, float], found: Features, standard: Standard
    ) -> list[Option]:
        texts = [*chances]
        risks = self.gate.risk(found, len(texts))
        appeals = self.appeal.score(found, len(texts))
        appeals -= PRICE_OF_NONSENSE * expit(found["nonsense"])
        merits = appeals + standard.worth_of_chance * np.array([*chances.values()])
        merits -= standard.price_of_risk * risks / max(standard.most_risk, 1e-9)
        return [
            Option(texts[at], float(risks[at]), float(appeals[at]))
            for at in np.argsort(-merits, kind="stable")
        ]
