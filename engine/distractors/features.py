"""What the trees are told about each candidate. A feature's name is "group.detail"."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
from rapidfuzz import distance, process
from scipy.special import entr, softmax

from engine.distractors.bank import VOTERS
from engine.distractors.clues import Clues, best
from engine.distractors.lexicon import FORMS, Terms
from engine.distractors.thesaurus import RELATIONS, thesaurus
from engine.items import BLANK
from engine.models.encoder import Floats, unit
from engine.models.masked import masked_model

Features = dict[str, np.ndarray | float]

# Words that hint at the kind of stem. A definition has one answer, and an example has many.
PERSONAL = {"i", "me", "my", "we", "us", "our", "you", "your", "he", "him", "his", "she", "her"}
DEFINING = {"called", "call", "known", "term", "name", "process", "main", "most", "what", "which"}
LISTING = {"example", "such", "contain", "contains", "include", "includes", "can", "some", "many"}
REASONING = {"because", "so", "but", "although", "though", "if", "when", "until", "not", "too"}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def _support(terms: Terms, others: Floats, weights: np.ndarray, width: float) -> np.ndarray:
    """The weighted share of `others` that lie near each term, as a logarithm."""
    near = np.exp((terms.vectors @ others.T - 1) / width)
    share: np.ndarray = np.log(near @ weights / (weights.sum() + 1e-12) + 1e-12)
    return share


def _meaning(clues: Clues, terms: Terms) -> Features:
    likeness = terms.vectors @ clues.key.vectors[0]
    topic = terms.vectors @ clues.stem
    nearest = best(clues.likeness, 200)
    crowd = clues.bank.lexicon.terms.vectors[nearest[:30]]
    return {
        "likeness": likeness,
        # Rounded, or a term's place among its own neighbours would hang on the last bit.
        "rank": np.searchsorted(-clues.likeness[nearest], -likeness - 1e-5),
        "crowd": terms.vectors @ unit(crowd.mean(axis=0)) - likeness,
        "topic": topic,
        "topic_over_key": topic - clues.key.vectors[0] @ clues.stem,
        "both": likeness + topic,
    }


def _of(log_probabilities: Floats, terms: Terms) -> np.ndarray:
    return np.where(terms.column >= 0, log_probabilities[terms.column], np.nan)


def _likelihood(name: str, log_probabilities: Floats, clues: Clues, terms: Terms) -> Features:
    """Where `terms` stand in one output of the masked model."""
    lexicon = clues.bank.lexicon.terms
    rows = clues.fillers(log_probabilities, 40)
    chances = np.exp(log_probabilities[lexicon.column[rows]])
    own, keys = _of(log_probabilities, terms), _of(log_probabilities, clues.key)[0]
    return {
        name: own,
        f"{name}_key": keys,
        f"{name}_over_key": own - keys,
        f"{name}_over_best": own - log_probabilities.max(),
        f"{name}_over_chance": own - np.log(10) * terms.zipf,
        # This one also speaks for the words and phrases that the model has no token for.
        f"{name}_support": _support(terms, lexicon.vectors[rows], chances, 0.15),
    }


def _masked(clues: Clues, terms: Terms) -> Features:
    fillers = clues.bank.lexicon.terms[clues.fillers(clues.blank, 40)]
    # Flattened, or a key that the model is sure of would hide what else it allows.
    chances = softmax(clues.blank[fillers.column] / 3)
    own, key, others = (
        unit(masked_model().word_vectors(t.column)) for t in (terms, clues.key, fillers)
    )
    known = terms.column >= 0
    fields = thesaurus().fields
    rivals = np.exp(clues.blank[fillers.column[fillers.lemma != clues.key.lemma[0]]])
    return _likelihood("blank", clues.blank, clues, terms) | {
        "same_blanks": np.where(known & (clues.key.column[0] >= 0), own @ key[0], np.nan),
        "like_fillers": np.where(known, own @ unit(chances @ others), np.nan),
        "means_like_fillers": _support(terms, fillers.vectors, chances, 0.3),
        "fillers_field": terms.senses @ (fields @ (chances @ fillers.senses @ fields)),
        "openness": -float(np.exp(clues.blank) @ clues.blank),
        "rivals": float(np.log(rivals.sum())),
        "rivals_spread": float(entr(rivals / rivals.sum()).sum()),
    }


def _contrast(clues: Clues, terms: Terms) -> Features:
    gain = _of(clues.contrast - clues.blank, terms)
    return _likelihood("or", clues.contrast, clues, terms) | {"or_over_blank": gain}


def _wordnet(clues: Clues, terms: Terms) -> Features:
    relations = (terms.senses @ clues.reach.T).toarray()
    fields = thesaurus().fields
    return dict(zip(RELATIONS, relations.T, strict=True)) | {
        "same_field": terms.senses @ fields @ (clues.key.senses @ fields).toarray()[0],
        "senses": np.diff(terms.senses.indptr),
        "key_senses": clues.key.senses.nnz,
    }


def _bank(clues: Clues, terms: Terms) -> Features:
    bank, votes = clues.bank, clues.votes
    spelled, inflected = bank.count(votes, terms)
    features: Features = {"closest_stem": votes.closest_stem}
    totals = votes.terms.sum(axis=0) + 1e-12
    for at, name in enumerate(VOTERS):
        features[name] = inflected[:, at]
        if name.startswith("any"):
            features[f"{name}_spelled"] = spelled[:, at]
        else:
            features[f"{name}_share"] = spelled[:, at] / totals[at]
    for name in ("same_option", "like_option_and_stem"):
        at = VOTERS.index(name)
        top = best(votes.terms[:, at], 30)
        top = top[bank.lexicon.terms.lemma[bank.rows[top]] != clues.key.lemma[0]]
        vectors = bank.lexicon.terms.vectors[bank.rows[top]]
        features[f"{name}_support"] = _support(terms, vectors, votes.terms[top, at], 0.2)
        features[f"{name}_total"] = totals[at]
        features[f"{name}_lift"] = inflected[:, at] / (inflected[:, -1] + 2)
    return features


def _form(clues: Clues, terms: Terms) -> Features:
    return {
        "same": terms.forms @ clues.form,
        "same_anywhere": np.sqrt(terms.forms) @ np.sqrt(clues.key.forms[0]),
        "zipf": terms.zipf,
        "zipf_over_key": terms.zipf - clues.key.zipf[0],
        "key_zipf": clues.key.zipf[0],
    } | {f"key_{name}": share for name, share in zip(FORMS, clues.form, strict=True)}


def _spelling(clues: Clues, terms: Terms) -> Features:
    key, texts = clues.key.texts[0], terms.texts.tolist()
    measures: dict[str, Any] = {
        "edits": distance.Levenshtein.normalized_similarity,
        "prefix": distance.Prefix.similarity,
        "suffix": distance.Postfix.similarity,
    }
    key_words = set(key.split())
    return {
        name: process.cdist([key], texts, scorer=measure)[0] for name, measure in measures.items()
    } | {
        "length_over_key": np.array([len(text) for text in texts]) / max(len(key), 1),
        "words_over_key": np.array([text.count(" ") for text in texts]) - key.count(" "),
        "key_words": key.count(" ") + 1,
        "shared_words": np.array([len(key_words.intersection(text.split())) for text in texts]),
        "nested": np.array([(key in text) - (text in key) for text in texts]),
    }


def _stem(clues: Clues, terms: Terms) -> Features:
    words = _words(clues.gap.stem)
    starts = {word[:5] for word in words}
    present = set(words)
    _, blank, after = clues.gap.stem.partition(BLANK)
    return {
        "holds_it": np.array([present.issuperset(text.split()) for text in terms.texts]),
        "holds_its_start": np.array([text[:5] in starts for text in terms.texts]),
        "words": len(words),
        "words_after": len(_words(after)) if blank else -1,
        "personal": len(PERSONAL & present),
        "defining": len(DEFINING & present),
        "listing": len(LISTING & present),
        "reasoning": len(REASONING & present),
    }


GROUPS: dict[str, Callable[[Clues, Terms], Features]] = {
    "meaning": _meaning,
    "masked": _masked,
    "contrast": _contrast,
    "wordnet": _wordnet,
    "bank": _bank,
    "form": _form,
    "spelling": _spelling,
    "stem": _stem,
}


def features(clues: Clues, terms: Terms) -> Features:
    return {
        f"{group}.{name}": values
        for group, measure in GROUPS.items()
        for name, values in measure(clues, terms).items()
    }


def table(found: Features, names: list[str], rows: int) -> Floats:
    """A row for each term and a column for each of `names`."""
    values = np.empty((rows, len(names)), np.float32)
    for column, name in enumerate(names):
        values[:, column] = found[name]
    return values
