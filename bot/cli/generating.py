"""Run the generator that a command's options choose."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import click

from engine.items import Gap

if TYPE_CHECKING:
    from engine.distractors.generator import Generator
    from engine.distractors.paper.generator import PaperGenerator

GAPS_AT_ONCE = 32


@dataclass
class Generation:
    no_gate: bool
    model: Path | None
    config: str
    ranker: str | None
    searxng: str | None

    @property
    def is_default(self) -> bool:
        return not (self.no_gate or self.model or self.ranker) and self.config == "default"

    @cached_property
    def generator(self) -> "Generator | PaperGenerator":
        if self.config == "paper":
            from engine.distractors.paper.generator import PaperGenerator

            return PaperGenerator.load(self.model, self.ranker or "listwise", self.searxng)
        if self.ranker:
            raise click.UsageError(
                "--ranker belongs to the paper configuration: add --config paper."
            )

        from engine.distractors.generator import Generator
        from engine.distractors.serving import serving_generator

        return Generator.load(self.model) if self.model else serving_generator()

    def options(self, gaps: Sequence[Gap], top: int) -> Iterator[list[str]]:
        """Each gap's options, best first, as soon as they are made."""
        generate = self.generator.rank if self.no_gate else self.generator.offer
        for start in range(0, len(gaps), GAPS_AT_ONCE):
            for options in generate(gaps[start : start + GAPS_AT_ONCE], top):
                yield [option.text for option in options]
