"""From a ranking to the options that learners see."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from engine.distractors.clues import Clues
from engine.distractors.features import features
from engine.distractors.gate import Gate
from engine.distractors.ranker import Ranker
from engine.distractors.screen import Screen
from engine.distractors.screen.shapes import KeyShape
from engine.items import BLANK, Gap

JUDGED_AT_ONCE = 32
# In the ranker's points. Of two options that tempt about as much, the safer one goes first.
PRICE_OF_RISK = 12


def screened(ranking: Iterable[str], screen: Screen) -> Iterator[str]:
    """The candidates that obey the rules, each once and in the key's shape."""
    seen = set()
    for option in map(screen.shape, ranking):
        if option and option not in seen:
            seen.add(option)
            yield option


def unframed(gap: Gap) -> Gap:
    """The gap as the models should see it, with the "has" of "has lived" moved into the stem."""
    frame = KeyShape(gap).frame
    # After "an", the masked model would find every word with a consonant wrong.
    lead = "the " if frame.has_indefinite_article else frame.lead
    blank = lead + BLANK + ("'s" if frame.apostrophe else "")
    return replace(gap, stem=gap.stem.replace(BLANK, blank, 1), key=frame.core or gap.key)


def choose(
    gap: Gap, clues: Clues, ranker: Ranker, gate: Gate, top: int, most_risk: float
) -> list[str]:
    """Go down the ranking until `top` options pass. `clues` are those of the `unframed` gap."""
    screen, frame = Screen(gap), KeyShape(gap).frame
    options = screened(ranker.rank(clues), screen)
    chosen: list[str] = []
    while len(chosen) < top and (some := list(islice(options, JUDGED_AT_ONCE))):
        found = features(clues, clues.bank.lexicon.find([frame.off(option) for option in some]))
        risks = gate.risk(found, len(some))
        merits = ranker.trees.score(found, len(some)) - PRICE_OF_RISK * risks
        for at in np.argsort(-merits, kind="stable"):
            if (
                risks[at] <= most_risk
                and len(chosen) < top
                and not screen.clashes(some[at], chosen)
            ):
                chosen.append(some[at])
    return chosen
