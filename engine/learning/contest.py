"""A new model serves only if it beats the old one on held-out items and is no less reliable."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from engine.training.metrics import estimate
from engine.versions import Model, Versions

FEWEST_TO_LEARN_FROM, FEWEST_HELD_OUT = 20, 8
# Refusing everything would be perfectly reliable.
LEAST_USEFUL = 0.9


class Reliability(NamedTuple):
    """On the fixed check: how often the model does harm, and how often it does its job."""

    harmful: float
    useful: int


class Held(NamedTuple):
    """How the old and the new model do on a held-out item, from 0 to 1."""

    key: str
    old: float
    new: float


@dataclass
class Contest:
    """What a run found, and how to save the winner if that is a new model."""

    report: list[str] = field(default_factory=list)
    write: Callable[[Path], None] | None = None

    def has_enough(self, name: str, training: Iterable[str], held_out: Iterable[str]) -> bool:
        """Items count by their keys, as they are held out."""
        learn, held = (len({key.casefold() for key in keys}) for keys in (training, held_out))
        if learn >= FEWEST_TO_LEARN_FROM and held >= FEWEST_HELD_OUT:
            return True
        self.report.append(
            f"{name}: too little to learn from. It has {learn} items to train on and {held} held "
            f"out, and needs {FEWEST_TO_LEARN_FROM} and {FEWEST_HELD_OUT}."
        )
        return False

    def judge(
        self,
        name: str,
        held: Sequence[Held],
        check: Callable[[], tuple[Reliability, Reliability]],
        leeway: float = 0,
    ) -> bool:
        """Better means by more than luck: the 95% interval of the gain lies above 0.

        `check` gives the shipped model's figures and the new one's. Against the serving model,
        each version could lose a little more, or one lucky version could bar all later ones.
        `leeway` is how far `harmful` differs by chance between models that are equally reliable.
        """
        by_key = defaultdict(list)
        for item in held:
            by_key[item.key.casefold()].append(item)
        olds = [100 * fmean(item.old for item in items) for items in by_key.values()]
        news = [100 * fmean(item.new for item in items) for items in by_key.values()]
        gain = estimate([after - before for before, after in zip(olds, news, strict=True)])
        figures = (
            f"On {gain.items} held-out items {fmean(olds):.1f} → {fmean(news):.1f}, "
            f"a gain of {gain}."
        )
        if gain.low <= 0:
            self.report.append(f"{name}: refused, as it is not clearly better. {figures}")
            return False
        shipped, new = check()
        is_safe = round(new.harmful - shipped.harmful, 6) <= leeway
        holds = is_safe and new.useful >= LEAST_USEFUL * shipped.useful
        self.report.append(
            f"{name}: {'accepted' if holds else 'refused, as it is less reliable'}. {figures} "
            f"On the fixed check, from the shipped model's: harmful {shipped.harmful} → "
            f"{new.harmful}, useful {shipped.useful} → {new.useful}."
        )
        return holds


def retrain(
    model: Model,
    evidence: object,
    compete: Callable[[Path | None], Contest],
    now: datetime,
    *,
    unattended: bool,
) -> list[str]:
    """Let `compete` challenge the serving folder, and return its report.

    An unattended run waits for new evidence, and never undoes a rollback.
    """
    versions = Versions(model)
    with versions.locked():
        state, digest = versions.state, versions.digest(evidence)
        if unattended and (state.paused or state.tried == digest):
            return []
        contest = compete(versions.serving_folder())
        if contest.write:
            number = versions.add(contest.write, contest.report, now)
            ending = f"Version {number} of the {model} serves from now on."
        else:
            ending = f"The {model} stays as it is."
        versions.record(replace(versions.state, tried=digest, paused=False))
    return [*contest.report, ending]
