"""Divide each form's uses among its readings, from word frequencies alone."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wordfreq import get_frequency_dict

from engine.language.english.lexicon import Pos

_ROUNDS = 8
# Most adjectives are listed as nouns too, and are seldom used so.
_ADJECTIVE_ODDS = 3.0


class Row(NamedTuple):
    form: str
    lemma: str
    pos: Pos
    cell: str
    share: float = 1.0


def shared_out(rows: Iterable[Row], language: str) -> Iterator[Row]:
    """Expectation-maximisation: a row is as likely as its lemma times its cell.

    So "porte" goes to the verb as far as "portait" and "porter" suggest, and the rest to the noun.
    Where frequencies cannot tell two readings apart, the shares that they came with decide.
    """
    frequency = get_frequency_dict(language)
    known = sorted({row for row in rows if row.form in frequency})
    weights = [row.share * (_ADJECTIVE_ODDS if row.pos is Pos.ADJECTIVE else 1) for row in known]
    for _ in range(_ROUNDS):
        by_form = _sums((row.form for row in known), weights)
        shares = [weight / by_form[row.form] for row, weight in zip(known, weights, strict=True)]
        uses = [share * frequency[row.form] for row, share in zip(known, shares, strict=True)]
        lemmas = _sums(((row.lemma, row.pos) for row in known), uses)
        # By square roots, or the few commonest words would decide how likely each cell is.
        roots = [used**0.5 for used in uses]
        cells = _sums(((row.pos, row.cell) for row in known), roots)
        chances = [cells[row.pos, row.cell] ** 2 for row in known]
        room = _sums(((row.lemma, row.pos) for row in known), chances)
        weights = [
            lemmas[row.lemma, row.pos] * chance / room[row.lemma, row.pos] + 1e-15
            for row, chance in zip(known, chances, strict=True)
        ]
    return (row._replace(share=share) for row, share in zip(known, shares, strict=True))


def _sums(keys: Iterable[object], values: Iterable[float]) -> dict[object, float]:
    sums: dict[object, float] = {}
    for key, value in zip(keys, values, strict=True):
        sums[key] = sums.get(key, 0) + value
    return sums
