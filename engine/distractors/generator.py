"""The default distractor pipeline: candidates, ranker, screen and gate."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Self

from engine.distractors.agreeing.gate import GATE_FILE
from engine.distractors.agreeing.options import AgreeingOptions
from engine.distractors.clues import Clues, gather
from engine.distractors.gate import GATE_FILES, MOST_RISK, Gate
from engine.distractors.options import choose, unframed
from engine.distractors.ranker import RANKER_FILE, Ranker
from engine.distractors.screen import figure_options
from engine.errors import InputError
from engine.items import Distractor, Gap
from engine.language.morphology import MODULES
from engine.models.embedder import embedder
from engine.models.masked import masked_model
from engine.sentences import sentence

SHIPPED = Path(__file__).parent / "trained"


class Generator:
    """Wrong options for gaps in four languages. A gap's options do not depend on the other gaps."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._ranker = Ranker(folder)
        self.masked_model = masked_model()
        self.embedder = embedder()
        files = (folder / name for name in (RANKER_FILE, *GATE_FILES))
        trees = b"".join(file.read_bytes() for file in files if file.exists())
        self.version = f"default-{hashlib.sha256(trees).hexdigest()[:8]}"

    @classmethod
    def load(cls, folder: Path | None = None) -> Self:
        """The shipped models, or those that `clozebot train` wrote to `folder`."""
        return cls(folder or SHIPPED)

    def rank(self, gaps: Sequence[Gap], top: int = 10) -> list[list[Distractor]]:
        """The ranker alone: unscreened, and some may be right answers too."""

        def ranked(group: list[Gap], language: str) -> list[list[Distractor]]:
            if language != "en":
                return self._agreeing.rank(group, top)
            return [self._signed(self._ranker.rank(clues)[:top]) for clues in self._clues(group)]

        return _by_language(gaps, ranked)

    def offer(
        self, gaps: Sequence[Gap], top: int = 3, *, most_risk: float = MOST_RISK
    ) -> list[list[Distractor]]:
        """What learners get: `top` options for each gap, or fewer if no more are safe.

        A caller who can turn to another gap may lower `most_risk`, the gate's limit.
        """
        return _by_language(
            gaps,
            lambda group, language: (
                self._offer_in_english(group, top, most_risk)
                if language == "en"
                else self._agreeing.offer(group, top, leeway=most_risk / MOST_RISK)
            ),
        )

    def _offer_in_english(
        self, gaps: Sequence[Gap], top: int, most_risk: float
    ) -> list[list[Distractor]]:
        offers = []
        for gap, clues in zip(gaps, self._clues([*map(unframed, gaps)]), strict=True):
            options = figure_options(gap)
            if options is None:
                options = choose(gap, clues, self._ranker, self._gate, top, most_risk)
            offers.append(self._signed(options[:top]))
        return offers

    def importance(self) -> dict[str, float]:
        """Each feature's share of the ranker's gain, largest first."""
        return self._ranker.trees.importance()

    @cached_property
    def _gate(self) -> Gate:
        return Gate.load(self._folder)

    @cached_property
    def _agreeing(self) -> AgreeingOptions:
        return AgreeingOptions(self._folder if (self._folder / GATE_FILE).exists() else SHIPPED)

    def _clues(self, gaps: Sequence[Gap]) -> Iterator[Clues]:
        return gather(gaps, self._ranker.bank)

    def _signed(self, options: Iterable[str]) -> list[Distractor]:
        return [Distractor(option, self.version) for option in options]


def _by_language(
    gaps: Sequence[Gap], make: Callable[[list[Gap], str], list[list[Distractor]]]
) -> list[list[Distractor]]:
    """Let `make` answer the gaps of each language together, and keep their order."""
    languages = dict.fromkeys(gap.language for gap in gaps)
    if unknown := [language for language in languages if language not in ("en", *MODULES)]:
        raise InputError(
            sentence(
                'I can write wrong options in "en", "de", "fr" and "es", but not in "{language}".',
                language=unknown[0],
            )
        )
    made = {code: iter(make([g for g in gaps if g.language == code], code)) for code in languages}
    return [next(made[gap.language]) for gap in gaps]
