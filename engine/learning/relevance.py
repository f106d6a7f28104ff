"""From picks and swaps to graded relevance, and from teachers' marks to the gate's labels."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from engine.items import Gap
from engine.learning.evidence import Edited, Shown

# Each option starts with this many picks, so that two real ones say little and twenty say much.
PRIOR_PICKS = 1.0
# A question counts for half once so many have picked its wrong options.
HALF_WEIGHT_PICKS = 4.0
# What a teacher does to an option, as a number of picks.
WRITTEN, KEPT, SWAPPED = 4, 2, 0


@dataclass(frozen=True)
class Graded:
    """Options that stood together, each with a label from 0 to 1."""

    gap: Gap
    labels: Mapping[str, float]
    weight: float

    @property
    def is_ordered(self) -> bool:
        return len(set(self.labels.values())) > 1


def graded(shown: Iterable[Shown], edits: Iterable[Edited] = ()) -> list[Graded]:
    """Each option's share of its question's relevance.

    What may be a right answer is left out, in every version and copy of the question.
    """
    shown, edits = list(shown), list(edits)
    barred = defaultdict[Gap, set[str]](set)
    for each in shown:
        barred[each.gap].update(each.suspects)
    for edit in edits:
        barred[edit.gap].update(edit.also_right)
    votes = [(each.gap, each.picks) for each in shown]
    votes += [(edit.gap, _as_picks(edit)) for edit in edits if edit.swapped]
    found = []
    for gap, picks in votes:
        counts = {option: count for option, count in picks.items() if option not in barred[gap]}
        total = sum(counts.values())
        if len(counts) > 1 and total:
            whole = total + PRIOR_PICKS * len(counts)
            shares = {option: (count + PRIOR_PICKS) / whole for option, count in counts.items()}
            found.append(Graded(gap, shares, total / (total + HALF_WEIGHT_PICKS)))
    return found


def _as_picks(edit: Edited) -> dict[str, int]:
    kinds = ((edit.written, WRITTEN), (edit.kept, KEPT), (edit.swapped, SWAPPED))
    return {option: picks for options, picks in kinds for option in options}


def marked(edits: Iterable[Edited]) -> list[Graded]:
    """For the gate: 1 for what a teacher called right too, and 0 for what they left beside it."""
    return [
        Graded(edit.gap, dict.fromkeys(wrong, 0.0) | dict.fromkeys(edit.also_right, 1.0), 1.0)
        for edit in edits
        if edit.also_right and (wrong := (*edit.written, *edit.kept))
    ]
