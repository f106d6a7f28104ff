"""From candidates to the options that learners see."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from engine.distractors.agreeing.candidates import Candidates, are_kin, gather
from engine.distractors.agreeing.gate import GATE_FILE, MOST_RISK, Gate
from engine.distractors.agreeing.stock import stock
from engine.distractors.clues import BATCH
from engine.distractors.screen import figure_options
from engine.items import BLANK, Distractor, Gap
from engine.language.morphology import WORD, listed

# In points of appeal. Of two options that tempt about as much, the safer one goes first.
PRICE_OF_RISK = 2.0
# Likeness in meaning, from which a word may be the key's synonym, or two options each other's.
_TOO_ALIKE = 0.8
_SERVED = 3


class AgreeingOptions:
    """Options that have the key's word class, gender, number, person and first sound."""

    def __init__(self, folder: Path) -> None:
        self._gate = Gate.load(folder)
        digest = hashlib.sha256((folder / GATE_FILE).read_bytes()).hexdigest()
        self.version = f"agreeing-{digest[:8]}"

    def rank(self, gaps: Sequence[Gap], top: int) -> list[list[Distractor]]:
        """Without the gate. All `gaps` are in one language."""
        return [
            self._written([found.words[at].form for at in np.argsort(-found.appeal)[:top]], gap)
            if found
            else []
            for gap, found in zip(gaps, _candidates(gaps), strict=True)
        ]

    def offer(self, gaps: Sequence[Gap], top: int, *, leeway: float = 1) -> list[list[Distractor]]:
        """With a `leeway` under 1, the gate allows only that share of its usual risk."""
        return [
            self._written(self._choose(gap, found, top, leeway * MOST_RISK), gap)
            for gap, found in zip(gaps, _candidates(gaps), strict=True)
        ]

    def _choose(self, gap: Gap, found: Candidates | None, top: int, most_risk: float) -> list[str]:
        if found is None:
            # Digits are alike in every language; their separators and units are not.
            return (figure_options(gap) or [])[:top] if gap.key.isdecimal() else []
        risks = self._gate.risk(found.features, len(found.words))
        is_safe = (risks <= most_risk) & (found.features["likeness"] < _TOO_ALIKE)
        chosen: list[int] = []
        for at in np.argsort(PRICE_OF_RISK * risks - found.appeal, kind="stable"):
            if is_safe[at] and len(chosen) < top and not _clashes(at, chosen, found):
                chosen.append(at)
        return [found.words[at].form for at in chosen]

    def _written(self, options: Sequence[str], gap: Gap) -> list[Distractor]:
        lead, word = _split(gap)
        if word.isupper():
            options = [option.upper() for option in options]
        elif word.istitle():
            options = [option.capitalize() for option in options]
        return [Distractor(lead + option, self.version) for option in options]


def _candidates(gaps: Sequence[Gap]) -> Iterator[Candidates | None]:
    for start in range(0, len(gaps), BATCH):
        batch = [_unframed(gap) for gap in gaps[start : start + BATCH]]
        yield from gather(batch, stock(gaps[0].language))


def _split(gap: Gap) -> tuple[str, str]:
    """The article or auxiliary of "l'arbre" or "hat gekauft", which every option gets too."""
    words = list(WORD.finditer(gap.key))
    is_framed = all(w[0].lower() in listed(gap.language, "function_words") for w in words[:-1])
    start = words[-1].start() if words and is_framed else 0
    return gap.key[:start], gap.key[start:].strip()


def _unframed(gap: Gap) -> Gap:
    lead, word = _split(gap)
    stem = gap.stem if BLANK in gap.stem else f"{gap.stem} {BLANK}"
    return replace(gap, stem=stem.replace(BLANK, lead + BLANK, 1), key=word)


def _clashes(at: int, chosen: Sequence[int], found: Candidates) -> bool:
    """Whether a word repeats a chosen one or, as the third, leaves the key standing out."""
    word = found.words[at]
    if any(
        are_kin(word, found.words[other]) or found.vectors[at] @ found.vectors[other] > _TOO_ALIKE
        for other in chosen
    ):
        return True
    length, lengths = len(found.key.form), [len(found.words[n].form) for n in (*chosen, at)]
    return len(lengths) == _SERVED and (
        length > 1.3 * max(lengths) + 2 or min(lengths) > 1.3 * length + 2
    )
