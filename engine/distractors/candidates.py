"""Some two hundred possible distractors for a gap, from several sources."""

from collections.abc import Callable, Iterable

import numpy as np

from engine.distractors.clues import Clues, best
from engine.distractors.lexicon import Rows, Terms
from engine.distractors.thesaurus import RELATIONS
from engine.language.english.function_words import FUNCTION_WORDS

SWAPS_PER_WORD = 8
MOST_WORDS_TO_SWAP = 4
EVERYDAY_WORDS = 20_000  # The lexicon starts with the commonest.


def _neighbours(clues: Clues) -> Rows:
    return np.union1d(best(clues.likeness, 25), best(clues.likeness + 0.6 * clues.topic, 20))


def _everyday_neighbours(clues: Clues) -> Rows:
    """Words in the key's form, and about as common. The nearest of all are mostly obscure."""
    terms = clues.bank.lexicon.terms
    rarer = np.maximum(min(clues.key.zipf[0], 4.8) - terms.zipf, 0)
    return best(clues.likeness + 0.4 * clues.same_form - 0.12 * rarer, 45)


def _fillers(clues: Clues) -> Rows:
    return np.union1d(clues.fillers(clues.blank, 15), clues.fillers(clues.contrast, 30))


def _wordnet_kin(clues: Clues) -> Rows:
    terms = clues.bank.lexicon.terms
    kin = clues.reach[[RELATIONS.index(name) for name in ("sibling", "near_antonym", "co_part")]]
    strength = terms.senses @ kin.sum(axis=0)
    rows = np.flatnonzero(strength)
    merit = clues.likeness[rows] + 0.05 * (terms.zipf[rows] + np.log(strength[rows]))
    return rows[best(merit + 0.2 * clues.same_form[rows], 20)]


def _bank_options(clues: Clues) -> Rows:
    """What teachers offered in like questions, in the key's form if the lexicon has it."""
    bank = clues.bank
    same_form = clues.same_form[bank.rows] + 0.03
    counts = {"like_option": 40, "like_option_and_stem": 60, "like_partners": 40, "like_stem": 15}
    tallies = ((bank.tally(clues.votes.of(voter)), count) for voter, count in counts.items())
    return np.concatenate([bank.rows[best(tally * same_form, count)] for tally, count in tallies])


SOURCES: dict[str, Callable[[Clues], Rows]] = {
    "neighbours": _neighbours,
    "everyday neighbours": _everyday_neighbours,
    "masked model": _fillers,
    "WordNet": _wordnet_kin,
    "bank": _bank_options,
}


def _swaps(clues: Clues) -> list[str]:
    """A phrase with one word changed: "natural selection" gives "artificial selection"."""
    words = clues.key.texts[0].split()
    if not 1 < len(words) <= MOST_WORDS_TO_SWAP:
        return []
    bank, terms = clues.bank, clues.bank.lexicon.terms
    parts = bank.lexicon.find(words)
    swaps = []
    for at, likeness in enumerate(terms.packed.products(parts.vectors, EVERYDAY_WORDS)):
        if words[at] in FUNCTION_WORDS:
            continue
        merit = np.zeros(len(terms), np.float32)
        merit[:EVERYDAY_WORDS] = likeness + 0.4 * (terms.forms[:EVERYDAY_WORDS] @ parts.forms[at])
        partners = bank.tally(bank.offering(parts.lemma[at], clues.votes))
        merit[bank.rows] += 0.4 * np.log1p(partners)
        merit[terms.lemma == parts.lemma[at]] = 0
        others = [text for text in terms.texts[best(merit, 40)] if text.isalpha()]
        others = [text for text in others if text not in words and text[:5] != words[at][:5]]
        swaps += [" ".join([*words[:at], o, *words[at + 1 :]]) for o in others[:SWAPS_PER_WORD]]
    return swaps


def candidates(clues: Clues, sources: Iterable[str] = SOURCES) -> Terms:
    bank, lexicon = clues.bank, clues.bank.lexicon
    rows = np.unique(np.concatenate([SOURCES[source](clues) for source in sources]))
    # In training, a term that only this question brought to the lexicon would betray itself.
    known = rows < lexicon.general
    known[~known] = bank.count_spellings(clues.votes, lexicon.terms.texts[rows[~known]]).any(axis=1)
    pool = lexicon.terms[rows[known]]
    if swaps := sorted(set(_swaps(clues)) - set(pool.texts)):
        pool += lexicon.find(swaps)
    key = clues.key
    return pool[np.flatnonzero((pool.lemma != key.lemma[0]) & (pool.texts != key.texts[0]))]
