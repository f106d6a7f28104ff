"""The default distractor pipeline: candidates, ranker, screen and gate."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from engine.distractors.clues import gather
from engine.distractors.ranker import RANKER_FILE, Ranker
from engine.distractors.screen import Screen, figure_options
from engine.items import Distractor, Gap
from engine.models.embedder import embedder
from engine.models.masked import masked_model

SHIPPED = Path(__file__).parent / "trained"


class Generator:
    def __init__(self, folder: Path) -> None:
        self._ranker = Ranker(folder)
        self.masked_model = masked_model()
        self.embedder = embedder()
        self.version = (
            "default-" + hashlib.sha256((folder / RANKER_FILE).read_bytes()).hexdigest()[:8]
        )

    @classmethod
    def load(cls, folder: Path | None = None) -> Self:
        return cls(folder or SHIPPED)

    def importance(self) -> dict[str, float]:
        return self._ranker.trees.importance()

    def rank(self, gaps: Sequence[Gap], top: int = 10) -> list[list[Distractor]]:
        return [
            [Distractor(text, self.version) for text in self._ranker.rank(clues)[0].texts[:top]]
            for batch in gather(gaps, self._ranker.bank)
            for clues in batch
        ]

    def offer(self, gaps: Sequence[Gap], top: int = 3) -> list[list[Distractor]]:
        offers = []
        for batch in gather(gaps, self._ranker.bank):
            for clues in batch:
                chosen = figure_options(clues.gap)
                if chosen is None:
                    chosen, screen = [], Screen(clues.gap)
                    terms, _ = self._ranker.rank(clues)
                    synonym = (terms.senses @ clues.key.senses.T).toarray()[:, 0] > 0
                    for text in terms.texts[~synonym]:
                        option = screen.shape(text)
                        if option and not screen.clashes(option, chosen):
                            chosen.append(option)
                        if len(chosen) == top:
                            break
                offers.append([Distractor(t, self.version) for t in chosen[:top]])
        return offers
