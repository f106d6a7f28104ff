"""The default distractor pipeline: candidates, ranker, screen and gate."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Self, TypeVar

from engine.distractors.agreeing.shortlist import agreeing_shortlists
from engine.distractors.clues import BATCH, gather
from engine.distractors.english import english_shortlists
from engine.distractors.evidence import evidence
from engine.distractors.features import Features
from engine.distractors.gate import GATE_FILE, MOST_RISK, Gate
from engine.distractors.options import APPEAL_FILE, Chooser, Option, Standard
from engine.distractors.ranker import RANKER_FILE, Ranker
from engine.distractors.screen import figure_options
from engine.distractors.shortlist import Shortlist
from engine.distractors.trees import Trees
from engine.errors import InputError, SetupError
from engine.items import Distractor, Gap
from engine.language import LANGUAGES
from engine.models.embedder import Embedder, embedder
from engine.sentences import sentence

SHIPPED = Path(__file__).parent / "trained"
_FILES = (RANKER_FILE, GATE_FILE, APPEAL_FILE)

Result = TypeVar("Result")


class Generator:
    """Wrong options for gaps in four languages. A gap's options do not depend on the other gaps."""

    def __init__(self, folder: Path) -> None:
        own = [name for name in _FILES if (folder / name).exists()]
        if not own:
            raise SetupError(f"{folder} holds no model: write one with `clozebot train`.")
        self._folders = dict.fromkeys(_FILES, SHIPPED) | dict.fromkeys(own, folder)
        trees = b"".join((place / name).read_bytes() for name, place in self._folders.items())
        self.version = f"default-{hashlib.sha256(trees).hexdigest()[:8]}"

    @classmethod
    def load(cls, folder: Path | None = None) -> Self:
        """The shipped models, or instead of them those that `clozebot train` wrote to `folder`."""
        return cls(folder or SHIPPED)

    @cached_property
    def ranker(self) -> Ranker:
        return Ranker(self._folders[RANKER_FILE])

    @cached_property
    def gate(self) -> Gate:
        return Gate.load(self._folders[GATE_FILE])

    @cached_property
    def appeal(self) -> Trees:
        return Trees.load(self._folders[APPEAL_FILE] / APPEAL_FILE)

    @property
    def embedder(self) -> Embedder:
        return embedder()

    def rank(self, gaps: Sequence[Gap], top: int = 10) -> list[list[Distractor]]:
        """The ranker alone: unscreened, and some may be right answers too."""

        def ranked(places: list[int]) -> Iterable[list[str]]:
            batch = [gaps[at] for at in places]
            if batch[0].language == "en":
                return map(self.ranker.rank, gather(batch, self.ranker.bank))
            return [shortlist.unscreened() for shortlist in agreeing_shortlists(batch)]

        return [self._signed(words[:top]) for words in _in_batches(gaps, ranked)]

    def offer(
        self, gaps: Sequence[Gap], top: int = 3, *, most_risk: float = MOST_RISK
    ) -> list[list[Distractor]]:
        """What learners get: `top` options for each gap, or fewer if no more are safe."""
        weighed = self.weigh(gaps, top, Standard(most_risk), enough=top)
        return [self._signed(option.text for option in options) for options in weighed]

    def weigh(
        self, gaps: Sequence[Gap], top: int, standard: Standard, *, enough: int
    ) -> list[list[Option]]:
        """`offer`, with each option's risk and appeal. The search ends once it has `enough`."""

        def chosen(places: list[int]) -> list[list[Option]]:
            figures = {at: _figures(gaps[at]) for at in places}
            words = [gaps[at] for at in places if figures[at] is None]
            chooser = Chooser(self.gate, self.appeal)
            made = iter(chooser.choose(self.shortlists(words), top, standard, enough=enough))
            return [
                next(made) if texts is None else [Option(text, 0, 1) for text in texts[:top]]
                for texts in figures.values()
            ]

        return _in_batches(gaps, chosen)

    def vet(self, gap: Gap, words: Sequence[str]) -> list[str]:
        """Those of `words` that pass the screen and the gate, in the key's shape."""
        _check_language(gap.language)
        (shortlist,) = self.shortlists([gap])
        options = [option for option in dict.fromkeys(map(shortlist.shape, words)) if option]
        if not options or _figures(gap) is not None:
            return []
        risks = self.gate.risk(evidence([shortlist], [options])[0], len(options))
        return [option for option, risk in zip(options, risks, strict=True) if risk <= MOST_RISK]

    def evidence(self, gaps: Sequence[Gap], options: Sequence[Sequence[str]]) -> list[Features]:
        """What the gate is told about each gap's `options`, of which it needs one at least."""
        return _in_batches(
            gaps,
            lambda places: evidence(
                self.shortlists([gaps[at] for at in places]), [options[at] for at in places]
            ),
        )

    def shortlists(self, gaps: Sequence[Gap]) -> Sequence[Shortlist]:
        """For a few gaps in one language."""
        if not gaps:
            return []
        if gaps[0].language == "en":
            return english_shortlists(gaps, self.ranker)
        return agreeing_shortlists(gaps)

    def importance(self) -> dict[str, float]:
        """Each feature's share of the ranker's gain, largest first."""
        return self.ranker.trees.importance()

    def _signed(self, options: Iterable[str]) -> list[Distractor]:
        return [Distractor(option, self.version) for option in options]


def _figures(gap: Gap) -> list[str] | None:
    # Digits are alike in every language; their separators and units are not.
    return figure_options(gap) if gap.language == "en" or gap.key.isdecimal() else None


def _check_language(language: str) -> None:
    if language not in LANGUAGES:
        raise InputError(
            sentence(
                'I can write wrong options in "en", "de", "fr" and "es", but not in "{language}".',
                language=language,
            )
        )


def _in_batches(gaps: Sequence[Gap], make: Callable[[list[int]], Iterable[Result]]) -> list[Result]:
    """Let `make` answer a few gaps of one language at a time, given their places."""
    by_language: dict[str, list[int]] = {}
    for at, gap in enumerate(gaps):
        _check_language(gap.language)
        by_language.setdefault(gap.language, []).append(at)
    made: dict[int, Result] = {}
    for places in by_language.values():
        for start in range(0, len(places), BATCH):
            batch = places[start : start + BATCH]
            made.update(zip(batch, make(batch), strict=True))
    return [made[at] for at in range(len(gaps))]
