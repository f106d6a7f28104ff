"""The paper's generator, behind the same calls as the default one."""

import gzip
import hashlib
import json
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from engine.distractors.paper.baselines import UNTRAINED
from engine.distractors.paper.features import NAMES, Pool
from engine.distractors.paper.pipeline import Pipeline, Sources
from engine.distractors.paper.rankers import LEARNED
from engine.distractors.screen import Screen, figure_options
from engine.errors import InputError, SetupError
from engine.items import Distractor, Gap

SHIPPED = Path(__file__).parent / "trained"
MODEL_FILE = "paper.json.gz"
SELECTORS = (*LEARNED, *UNTRAINED)


class PaperGenerator:
    def __init__(self, folder: Path, selector: str, searxng: str | None) -> None:
        if selector not in SELECTORS:
            raise InputError(
                f'There is no ranker "{selector}": choose from {", ".join(SELECTORS)}.'
            )
        try:
            content = (folder / MODEL_FILE).read_bytes()
            model = json.loads(gzip.decompress(content))
            sources = Sources(**model["sources"])
            self._rankers = {n: use(model["rankers"][n]) for n, (_, use) in LEARNED.items()}
            current = tuple(model["features"]) == NAMES
        except (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError):
            current = False
        if not current:
            raise SetupError(
                f"{folder} holds no model of this version's paper configuration: "
                "make one with `clozebot train paper`."
            )
        self.selector = selector
        self.pipeline = Pipeline(sources, searxng)
        self.version = f"paper-{selector}-{hashlib.sha256(content).hexdigest()[:8]}"

    @classmethod
    def load(
        cls, folder: Path | None = None, selector: str = "listwise", searxng: str | None = None
    ) -> Self:
        return cls(folder or SHIPPED, selector, searxng)

    def select(self, pool: Pool, selector: str) -> list[str]:
        """Any selector's ranking of a pool, so that several can share its features."""
        if selector in UNTRAINED:
            return UNTRAINED[selector](pool, self.pipeline)
        return pool.ordered_by(self._rankers[selector].scores(pool.features))

    def importance(self) -> dict[str, float]:
        """Each feature's share of the decrease in impurity, largest first."""
        if self.selector in UNTRAINED:
            raise InputError(
                f'"{self.selector}" learns no feature weights: choose from {", ".join(LEARNED)}.'
            )
        totals = self._rankers[self.selector].importance()
        shares = zip(NAMES, (totals / (totals.sum() or 1)).tolist(), strict=True)
        return dict(sorted(shares, key=lambda pair: -pair[1]))

    def rank(self, gaps: Sequence[Gap], top: int = 10) -> list[list[Distractor]]:
        """The paper's output."""
        require_english(gaps)
        rankings = (self.select(self.pipeline.pool(gap), self.selector) for gap in gaps)
        return [self._signed(ranked[:top]) for ranked in rankings]

    def offer(self, gaps: Sequence[Gap], top: int = 3) -> list[list[Distractor]]:
        """The ranking, less the random words and what breaks the rules of form and decency.

        There is no gate: an option may be a right answer too.
        """
        require_english(gaps)
        return [self._signed(self._screened(gap)[:top]) for gap in gaps]

    def _screened(self, gap: Gap) -> list[str]:
        if (figures := figure_options(gap)) is not None:
            return figures
        pool, screen = self.pipeline.pool(gap), Screen(gap)
        random = pool.options[pool.generated :]
        chosen: list[str] = []
        for candidate in self.select(pool, self.selector):
            option = None if candidate in random else screen.shape(candidate)
            if option and not screen.clashes(option, chosen):
                chosen.append(option)
        return chosen

    def _signed(self, options: Sequence[str]) -> list[Distractor]:
        return [Distractor(option, self.version) for option in options]


def require_english(gaps: Sequence[Gap]) -> None:
    for gap in gaps:
        if gap.language != "en":
            raise InputError(
                f'The paper configuration knows only English, not "{gap.language}": '
                "use the default configuration."
            )
