"""WordNet as a knowledge base, with probabilities from its sense-tagged counts."""

from collections import defaultdict
from functools import cache

from nltk.corpus.reader.wordnet import Lemma, Synset

from engine.distractors.paper.corpus import gloss
from engine.distractors.paper.knowledge import Concept, shares
from engine.language.english.lexicon import CONTENT, Pos
from engine.language.wordnet import wordnet

DESCRIBING_INSTANCES = 10
GRANDCHILD_WEIGHT = 0.25


@cache
def _tagged_counts() -> dict[str, int]:
    # Lemma.count searches this file on disk at each call.
    with wordnet().open("cntlist.rev") as file:
        return {key: int(count) for key, _, count in map(str.split, file.read().splitlines())}


def _smoothed_count(lemma: Lemma) -> int:
    return _tagged_counts().get(lemma.key(), 0) + 1


def _parents(synset: Synset) -> list[Synset]:
    return sorted(synset.hypernyms() + synset.instance_hypernyms())


def _children(synset: Synset) -> list[Synset]:
    return sorted(synset.hyponyms() + synset.instance_hyponyms())


def _is_modifier(synset: Synset) -> bool:
    return synset.pos() not in "nv"


def _siblings(synset: Synset) -> set[Synset]:
    return {sibling for parent in _parents(synset) for sibling in _children(parent)} - {synset}


def _instances(concept: Synset) -> list[tuple[Synset, float]]:
    """Two steps down the is-a chain. Modifiers have no such chain, and stand for themselves."""
    if _is_modifier(concept):
        return [(concept, 1.0)]
    children = _children(concept)
    grandchildren = [(below, GRANDCHILD_WEIGHT) for child in children for below in _children(child)]
    return [(child, 1.0) for child in children] + grandchildren


def _similar_and_opposite(synset: Synset) -> set[Synset]:
    """A satellite adjective ("damp") has the antonyms of its head ("wet")."""
    similar = synset.similar_tos()
    heads = [synset, *similar] if synset.pos() == "s" else [synset]
    opposite = [o.synset() for head in heads for lemma in head.lemmas() for o in lemma.antonyms()]
    return {*similar, *opposite}


def letter(pos: Pos) -> str:
    """WordNet's letter for a part of speech. It files names and numbers under nouns."""
    return (pos if pos in CONTENT else Pos.NOUN).value


def senses(word: str, pos: Pos) -> list[Synset]:
    """The word's synsets in that part of speech or, failing that, in any."""
    name = "_".join(word.split())
    found = wordnet().synsets(name, letter(pos)) or wordnet().synsets(name)
    return list(dict.fromkeys(found))


def _count_in(sense: Synset, word: str) -> int:
    name = "_".join(word.lower().split())
    forms = {name, wordnet().morphy(name, sense.pos().replace("s", "a"))}
    counts = [_smoothed_count(lemma) for lemma in sense.lemmas() if lemma.name().lower() in forms]
    return max(counts, default=1)


class WordNetBase:
    def priors(self, key: str, pos: Pos) -> dict[str, float]:
        """By Bayes' rule p(c|a) ∝ p(a|c) p(c), which is the smoothed count of a under c.

        The key never stands under a related concept, so those of one sense share one count.
        """
        counts: dict[str, float] = defaultdict(float)
        for sense in senses(key, pos):
            if _is_modifier(sense):
                own, related = [sense], _similar_and_opposite(sense)
            else:
                own = _parents(sense)
                related = {sibling for parent in own for sibling in _siblings(parent)}
            for concept in own:
                counts[concept.name()] += _count_in(sense, key)
            for concept in sorted(related):
                counts[concept.name()] += 1 / len(related)
        return shares(counts)

    def concept(self, name: str) -> Concept:
        synset = wordnet().synset(name)
        counts: dict[str, float] = defaultdict(float)
        for member, weight in _instances(synset):
            # Most lemmas were never counted, but a synset lists its usual name first.
            for place, lemma in enumerate(member.lemmas(), start=1):
                counts[lemma.name().replace("_", " ")] += weight * _smoothed_count(lemma) / place
        typical = sorted(counts, key=counts.__getitem__, reverse=True)[:DESCRIBING_INSTANCES]
        return Concept(" ".join([gloss(synset), *typical]), shares(counts))
