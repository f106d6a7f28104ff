"""Grammar gaps in German, French and Spanish: articles, prepositions and verb forms."""

import re
from collections.abc import Iterable

from engine.cloze.grammar.point import Kind, Point
from engine.distractors.agreeing.slot import sounds_right
from engine.items import Gap
from engine.language.english.lexicon import Pos
from engine.language.morphology import Reading, listed, morphology, table
from engine.models.masked import around_blank

_ODDS = {Kind.ARTICLE: 500, Kind.PREPOSITION: 1000, Kind.VERB: 100}
_LEAST_VERB_SHARE = 0.7
_RAREST_FORM = 2.0
_NOT_FINITE = "WGK"  # The infinitive, the gerund and the participle.
_FINITE = "PIJFC"


def inflected_point(gap: Gap) -> Point | None:
    key, language = gap.key.lower(), gap.language
    for kind in (Kind.ARTICLE, Kind.PREPOSITION):
        if key in (members := listed(language, f"{kind}s")):
            near = table(language)["near"].get(key, "").split()
            others = _of_another_case(gap) if kind is Kind.PREPOSITION else []
            suspects = _suspects(others or sorted(members - {*near}), gap, kind)
            return Point(kind, suspects)
    verb = _verb(gap.key, language)
    if verb is None:
        return None
    paradigm = morphology(language).paradigm(verb.lemma, Pos.VERB)
    forms = [r for r in paradigm if r.form != verb.form and r.zipf >= _RAREST_FORM]
    return Point(
        Kind.VERB,
        _suspects((r.form for r in forms if _is_fair(r, verb, language)), gap, Kind.VERB),
        hint=verb.lemma,
        hinted=tuple(r.form for r in forms),
        suits_typing=verb.form != verb.lemma,
    )


def _suspects(forms: Iterable[str], gap: Gap, kind: Kind) -> dict[str, float]:
    (before, after), rules = around_blank(gap), table(gap.language)
    previous = "".join(before.lower().split()[-1:])
    return {
        form: _ODDS[kind]
        for form in forms
        if sounds_right(form, gap.key, before, gap.language)
        and not re.match(rules.get("ill_formed", "$^"), form + after)
        and not re.fullmatch(rules.get("also_right", "$^"), f"{previous} {gap.key} {form}")
    }


def _of_another_case(gap: Gap) -> list[str]:
    """The prepositions that the case of the next word rules out, whatever they mean."""
    following = "".join(around_blank(gap)[1].split()[:1])
    cases = table(gap.language).get("never_before", {})
    return next((cases[words].split() for words in cases if re.fullmatch(words, following)), [])


def _verb(word: str, language: str) -> Reading | None:
    words = morphology(language)
    if word in words.function_words:
        return None
    verbs = (r for r in words.as_written(word) if r.pos is Pos.VERB)
    return next((verb for verb in verbs if verb.share >= _LEAST_VERB_SHARE), None)


def _is_fair(other: Reading, key: Reading, language: str) -> bool:
    """Whether `other` differs from the key in person, or in being finite: never in tense alone."""
    tenses = {cell[0] for cell in key.cells if cell[0] in _FINITE} or {"P"}
    persons = {cell[1:3] for cell in key.cells if cell[0] in tenses}
    if any(cell[0] in _FINITE and cell[1:3] in persons for cell in other.cells):
        return False
    return any(
        (cell[0] in _NOT_FINITE and cell[1:] in ("", "ms"))
        or (cell[0] in tenses and cell[1:3] in listed(language, "persons"))
        for cell in other.cells
    )
