"""The paper's generator, behind the same calls as the default one, and its training."""

import gzip
import hashlib
import json
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Self

from tqdm import tqdm

from engine.distractors.paper.baselines import UNTRAINED
from engine.distractors.paper.features import NAMES, Pool
from engine.distractors.paper.pipeline import Pipeline, Sources
from engine.distractors.paper.rankers import LEARNED, Lists
from engine.distractors.screen import Screen
from engine.errors import InputError, SetupError
from engine.items import Distractor, Gap
from engine.training.datasets import Example

SHIPPED = Path(__file__).parent / "trained"
MODEL_FILE = "paper.json.gz"
FEWEST_ITEMS = 10
SELECTORS = (*LEARNED, *UNTRAINED)


def train(examples: Sequence[Example], pipeline: Pipeline, folder: Path, negatives: int) -> int:
    """Fit every learned selector to the same features, and save them in `folder`.

    Returns the number of items that they could learn from.
    """
    examples = [example for example in examples if example.distractors]
    _require_english([example.gap for example in examples])
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make {folder} ({error.strerror}): name another.") from error
    lessons = []
    for example in tqdm(examples, "Features", disable=None):
        gold = [option.strip() for option in example.distractors]
        if lesson := pipeline.lesson(example.gap, gold, negatives):
            lessons.append(lesson)
    if len(lessons) < FEWEST_ITEMS:
        raise InputError(
            f"The knowledge base yields one of the author's distractors for {len(lessons)} items, "
            f"and training needs {FEWEST_ITEMS}: add items, or name another knowledge base."
        )
    lists = Lists.of(lessons)
    model = {
        "features": NAMES,
        "sources": asdict(pipeline.sources),
        "rankers": {name: fit(lists) for name, (fit, _) in LEARNED.items()},
    }
    (folder / MODEL_FILE).write_bytes(gzip.compress(json.dumps(model).encode(), mtime=0))
    return len(lessons)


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

    def _ranked(self, gaps: Sequence[Gap]) -> list[list[str]]:
        _require_english(gaps)
        return [self.select(self.pipeline.pool(gap), self.selector) for gap in gaps]

    def rank(self, gaps: Sequence[Gap], top: int = 10) -> list[list[Distractor]]:
        """The paper's output."""
        return [
            [Distractor(option, self.version) for option in ranked[:top]]
            for ranked in self._ranked(gaps)
        ]

    def offer(self, gaps: Sequence[Gap], top: int = 3) -> list[list[Distractor]]:
        """The ranking, less what breaks the rules of form and decency. There is no gate."""
        offers = []
        for gap, ranked in zip(gaps, self._ranked(gaps), strict=True):
            screen = Screen(gap)
            chosen: list[str] = []
            for option in filter(None, map(screen.shape, ranked)):
                if len(chosen) < top and not screen.clashes(option, chosen):
                    chosen.append(option)
            offers.append([Distractor(option, self.version) for option in chosen])
        return offers


def _require_english(gaps: Sequence[Gap]) -> None:
    for gap in gaps:
        if gap.language != "en":
            raise InputError(
                f'The paper configuration knows only English, not "{gap.language}": '
                "use the default configuration."
            )
