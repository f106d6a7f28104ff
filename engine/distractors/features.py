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
from engine.distractors.thesaurus import RELATIONS
from engine.items import BLANK
from engine.models.encoder import Floats, unit
from engine.models.masked import at_columns, masked_model

Features = dict[str, np.ndarray | float]

SHELF_VOTERS = (
    "same_option", "like_option", "loosely_like_option", "like_option_and_stem", "like_partners",
    "any_option",
)  # fmt: skip
FUNCTION_WORD_ZIPF = 5.5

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
    crowd = clues.bank.lexicon.terms.packed[nearest[:30]]
    return {
        "likeness": likeness,
        # Rounded, or a term's place among its own neighbours would hang on the last bit.
        "rank": np.searchsorted(-clues.likeness[nearest], -likeness - 1e-5),
        "crowd": terms.vectors @ unit(crowd.mean(axis=0)) - likeness,
        "topic": topic,
        "topic_over_key": topic - clues.key.vectors[0] @ clues.stem,
        "both": likeness + topic,
    }


def _likelihood(name: str, log_probabilities: Floats, clues: Clues, terms: Terms) -> Features:
    """Where `terms` stand in one output of the masked model."""
    lexicon = clues.bank.lexicon.terms
    rows = clues.fillers(log_probabilities, 40)
    chances = np.exp(log_probabilities[lexicon.column[rows]])
    own = at_columns(log_probabilities, terms.column)
    keys = at_columns(log_probabilities, clues.key.column)[0]
    return {
        name: own,
        f"{name}_key": keys,
        f"{name}_over_key": own - keys,
        f"{name}_over_best": own - log_probabilities.max(),
        f"{name}_over_chance": own - np.log(10) * terms.zipf,
        # This one also speaks for the words and phrases that the model has no token for.
        f"{name}_support": _support(terms, lexicon.packed[rows], chances, 0.15),
    }


def _masked(clues: Clues, terms: Terms) -> Features:
    fillers = clues.bank.lexicon.terms[clues.fillers(clues.blank, 40)]
    # Flattened, or a key that the model is sure of would hide what else it allows.
    chances = softmax(clues.blank[fillers.column] / 3)
    own, key, others = (
        unit(masked_model().word_vectors(t.column)) for t in (terms, clues.key, fillers)
    )
    known = terms.column >= 0
    rivals = np.exp(clues.blank[fillers.column[fillers.lemma != clues.key.lemma[0]]])
    return _likelihood("blank", clues.blank, clues, terms) | {
        "same_blanks": np.where(known & (clues.key.column[0] >= 0), own @ key[0], np.nan),
        "like_fillers": np.where(known, own @ unit(chances @ others), np.nan),
        "means_like_fillers": _support(terms, fillers.vectors, chances, 0.3),
        "fillers_field": terms.fields @ (chances @ fillers.fields),
        "openness": -float(np.exp(clues.blank) @ clues.blank),
        "rivals": float(np.log(rivals.sum())),
        "rivals_spread": float(entr(rivals / rivals.sum()).sum()),
    }


def _contrast(clues: Clues, terms: Terms) -> Features:
    gain = at_columns(clues.contrast - clues.blank, terms.column)
    return _likelihood("or", clues.contrast, clues, terms) | {"or_over_blank": gain}


def _wordnet(clues: Clues, terms: Terms) -> Features:
    relations = (terms.senses @ clues.reach.T).toarray()
    return dict(zip(RELATIONS, relations.T, strict=True)) | {
        "same_field": terms.fields @ clues.key.fields[0],
        "senses": np.diff(terms.senses.indptr),
        "key_senses": clues.key.senses.nnz,
    }


def _bank(clues: Clues, terms: Terms) -> Features:
    bank, votes, lexicon = clues.bank, clues.votes, clues.bank.lexicon.terms
    spelled = dict(zip(VOTERS, bank.count_spellings(votes, terms.texts).T, strict=True))
    inflected = dict(zip(VOTERS, bank.count_lemmas(votes, terms).sum(axis=1).T, strict=True))
    totals = dict(zip(VOTERS, bank.sizes.astype(np.float32) @ votes.weights + 1e-12, strict=True))
    uses, key_uses = inflected["any_option"], votes.of("same_option").sum()
    features: Features = {
        "closest_stem": float(votes.stems.max()),
        "key_uses": key_uses,
        "overlap": inflected["same_option"] / np.sqrt((uses + 1) * (key_uses + 1)),
        "usual_spelling": (spelled["any_option"] + 0.3) / (uses + 1),
        "uses_over_chance": np.log10(uses + 0.3) - terms.zipf,
    }
    for voter in VOTERS:
        features[voter] = inflected[voter]
        features[f"{voter}_share"] = spelled[voter] / totals[voter]
    for voter in ("same_option", "loosely_like_option", "like_option_and_stem", "like_partners"):
        features[f"{voter}_total"] = totals[voter]
        features[f"{voter}_lift"] = inflected[voter] / (uses + 2)
    for voter in ("same_option", "like_option_and_stem"):
        tally = bank.tally(votes.of(voter)) * (lexicon.lemma[bank.rows] != clues.key.lemma[0])
        top = best(tally * (clues.same_form[bank.rows] + 0.03), 30)
        vectors = lexicon.packed[bank.rows[top]]
        features[f"{voter}_support"] = _support(terms, vectors, tally[top], 0.2)
    return features


def _shelves(clues: Clues, terms: Terms) -> Features:
    """Each shelf's own votes, and how far the stem is like that shelf's."""
    counts = clues.bank.count_lemmas(clues.votes, terms)
    alike = np.bincount(clues.bank.shelf_of, clues.votes.of("like_stem"))
    features: Features = {}
    for shelf, share in enumerate(alike / (alike.sum() + 1e-12)):
        features[f"{shelf}_stems"] = share
        for voter in SHELF_VOTERS:
            features[f"{shelf}_{voter}"] = counts[:, shelf, VOTERS.index(voter)]
    return features


def _form(clues: Clues, terms: Terms) -> Features:
    return {
        "same": terms.forms @ clues.form,
        "same_anywhere": np.sqrt(terms.forms) @ np.sqrt(clues.key.forms[0]),
        "plural_over_key": (terms.forms - clues.key.forms)[:, FORMS.index("NNS")],
        "zipf": terms.zipf,
        "zipf_over_key": terms.zipf - clues.key.zipf[0],
        "key_zipf": clues.key.zipf[0],
    } | {f"key_{name}": share for name, share in zip(FORMS, clues.form, strict=True)}


def _spelling(clues: Clues, terms: Terms) -> Features:
    key, texts = clues.key.texts[0], terms.texts.tolist()
    measures: dict[str, Any] = {
        "edits": distance.Levenshtein.normalized_similarity,
        "letters": distance.Indel.normalized_similarity,
        "prefix": distance.Prefix.similarity,
        "suffix": distance.Postfix.similarity,
    }
    key_words, plural = set(key.split()), key.endswith("s")
    return {
        name: process.cdist([key], texts, scorer=measure)[0] for name, measure in measures.items()
    } | {
        "length_over_key": np.array([len(text) for text in texts]) / max(len(key), 1),
        "words_over_key": np.array([text.count(" ") for text in texts]) - key.count(" "),
        "s_over_key": np.array([text.endswith("s") - plural for text in texts]),
        "key_words": key.count(" ") + 1,
        "shared_words": np.array([len(key_words.intersection(text.split())) for text in texts]),
        "nested": np.array([(key in text) - (text in key) for text in texts]),
    }


def _stem(clues: Clues, terms: Terms) -> Features:
    words = _words(clues.gap.stem)
    starts = {word[:5] for word in words}
    present = set(words)
    _, blank, after = clues.gap.stem.partition(BLANK)
    lexicon = clues.bank.lexicon
    rows = np.array([lexicon.row[word] for word in present if word in lexicon.row], np.intp)
    telling = lexicon.terms.packed[rows[lexicon.terms.zipf[rows] < FUNCTION_WORD_ZIPF]]
    return {
        "nearest_word": (terms.vectors @ telling.T).max(axis=1, initial=0),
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
    "shelves": _shelves,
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
