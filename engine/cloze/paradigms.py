"""Grammar gaps in German, French and Spanish: articles, prepositions and verb forms."""

import math
import re
from collections.abc import Iterable

from engine.distractors.agreeing.slot import sounds_right
from engine.items import Gap
from engine.language.english.lexicon import Pos
from engine.language.english.tagging import Word
from engine.language.morphology import Reading, listed, morphology, table
from engine.models.encoder import Floats
from engine.models.masked import MaskedModel, around_blank

# An option is wrong if the key is this many times likelier.
_ODDS = {"article": 500, "preposition": 1000, "verb": 100}
_LEAST_VERB_SHARE = 0.7
_RAREST_FORM = 2.0
_NOT_FINITE = "WGK"  # The infinitive, the gerund and the participle.


def grammar_kind(word: str, language: str) -> str:
    """What a gap at `word` would practise; empty if nothing."""
    for kind in ("article", "preposition"):
        if word.lower() in listed(language, f"{kind}s"):
            return kind
    return "verb" if _verb(word, language) else ""


def grammar_word(gap: Gap) -> Word | None:
    """The key, if it is one word that a grammar question can ask."""
    kind = grammar_kind(gap.key, gap.language)
    verb = _verb(gap.key, gap.language) if kind == "verb" else None
    pos, lemma = (Pos.VERB, verb.lemma) if verb else (Pos.FUNCTION, gap.key)
    return Word(gap.key, 0, len(gap.key), pos, (), lemma) if kind else None


def other_forms(gap: Gap, *, typed: bool) -> tuple[str, ...]:
    """The forms that a learner might give for a verb. To pick from, another tense is unfair."""
    verb = _verb(gap.key, gap.language)
    if verb is None:
        return ()
    paradigm = morphology(gap.language).paradigm(verb.lemma, Pos.VERB)
    others = [r for r in paradigm if r.form != verb.form and r.zipf >= _RAREST_FORM]
    return tuple(r.form for r in others if typed or _is_fair(r, verb, gap.language))


def grammar_options(gap: Gap, row: Floats, model: MaskedModel) -> list[str]:
    """The most tempting first. `row` holds the model's log-probabilities for the blank."""
    kind, blank = grammar_kind(gap.key, gap.language), around_blank(gap)
    if kind == "verb":
        forms: Iterable[str] = other_forms(gap, typed=False)
    else:
        near = table(gap.language)["near"].get(gap.key.lower(), "").split()
        forms = sorted(listed(gap.language, f"{kind}s") - {*near})
    ill_formed = table(gap.language).get("ill_formed", "$^")
    forms = [
        form
        for form in forms
        if sounds_right(form, gap.key, blank[0], gap.language)
        and not re.match(ill_formed, form + blank[1])
    ]
    key, *chances = model.chances(blank, row, [gap.key, *forms])
    bar = key - math.log(_ODDS[kind])
    wrong = sorted(
        (-chance, form) for chance, form in zip(chances, forms, strict=True) if chance < bar
    )
    return [form.capitalize() if gap.key[0].isupper() else form for _, form in wrong]


def _verb(word: str, language: str) -> Reading | None:
    words = morphology(language)
    if word in words.function_words:
        return None
    verbs = (r for r in words.as_written(word) if r.pos is Pos.VERB)
    return next((verb for verb in verbs if verb.share >= _LEAST_VERB_SHARE), None)


def _is_fair(other: Reading, key: Reading, language: str) -> bool:
    """Whether `other` differs from the key in person, or in being finite."""
    tenses = {cell[0] for cell in key.cells if cell[0] in "PIJFC"} or {"P"}
    persons = {cell[1:3] for cell in key.cells if cell[0] in tenses}
    if any(cell[0] in "PIJFC" and cell[1:3] in persons for cell in other.cells):
        return False
    return any(
        (cell[0] in _NOT_FINITE and cell[1:] in ("", "ms"))
        or (cell[0] in tenses and cell[1:3] in listed(language, "persons"))
        for cell in other.cells
    )
