"""Judge what a learner typed into the gap of a sentence, where only the key's own form fits."""

from collections.abc import Iterator
from dataclasses import replace

from rapidfuzz.distance import Prefix

from engine.formats.material import ALTERNATIVES
from engine.grading import reasons
from engine.grading.judge import by_capitals
from engine.grading.matching import match, severity
from engine.grading.normalise import answer_key
from engine.grading.variants import literal_route
from engine.grading.verdict import Judgement, Strictness, Verdict
from engine.items import BLANK, Question
from engine.language.tables import Language, language_of
from engine.language.writing import Words, clean, unaccented

ENDING = 3  # In letters: the most that is taken for an ending where the lemma is not known.


def judge_gap(
    question: Question,
    typed: str,
    *,
    language: str | None,
    strictness: Strictness = Strictness(),  # noqa: B008  (frozen)
) -> Judgement:
    """The key is literal text, or several joined by "; ". The verdict is always settled."""
    tables = language_of(language)
    keys = (clean(key) for key in question.key.split(ALTERNATIVES) if key.strip())
    verdicts = (_against(key, question, typed, tables, strictness) for key in keys)
    best = min(verdicts, key=severity, default=reasons.UNRECOGNISED)
    return best if best.settled else reasons.NOT_THE_GAP


def _against(
    key: str, question: Question, typed: str, language: Language, strictness: Strictness
) -> Judgement:
    answer = answer_key(typed)
    if len(answer) > 3 * len(key) + len(question.stem) + 80:
        return reasons.TOO_LONG
    given, wanted = language.words(answer), language.words(key)
    if answer == answer_key(key):
        judgement = reasons.RIGHT
    elif not given:
        return reasons.NO_ANSWER
    else:
        readings = _without_sentence(given, question.stem, language)
        verdicts = (_by_words(words, wanted, question, language) for words in readings)
        judgement = min(verdicts, key=severity)
    if judgement is reasons.RIGHT and strictness.capitals and language.code == "de":
        opens = clean(question.stem).startswith(BLANK)
        return by_capitals(key, typed, is_sentence=opens)
    return reasons.capitalised(judgement, key)


def _without_sentence(given: Words, stem: str, language: Language) -> Iterator[Words]:
    """The answer, and the answer without the words around the gap that it repeats."""
    before, blank, after = clean(stem).partition(BLANK)
    left, right = language.words(before) if blank else (), language.words(after)
    starts = [n for n in range(1, len(given)) if given[:n] == left[-n:]]
    ends = [-n for n in range(1, len(given)) if given[-n:] == right[:n]]
    cuts = (given[start:end] for start in (0, *starts[-2:]) for end in (None, *ends[-2:]))
    return filter(None, cuts)


def _by_words(given: Words, wanted: Words, question: Question, language: Language) -> Judgement:
    if not wanted:
        return reasons.UNRECOGNISED
    judgement = match(given, [literal_route(wanted, language)], language, listed=1)
    if judgement.verdict is Verdict.SYNONYM:
        return replace(judgement, reason=reasons.RIGHT.reason)  # A gap has no card to name.
    if judgement.verdict is Verdict.TYPO and question.grammar:
        for word, key in zip(given, wanted, strict=False):
            if len(given) == len(wanted) and _is_misformed(word, key, language):
                return reasons.wrong_form(word)
    if not judgement.settled and set(given) < set(wanted):
        return reasons.INCOMPLETE
    return judgement


def _is_misformed(typed: str, wanted: str, language: Language) -> bool:
    """Whether a slip touches what inflection changes: studyed and runing, but not sutdied."""
    if typed == wanted:
        return False
    lemma = language.lexicon.lemma(wanted)
    stem = Prefix.similarity(lemma, wanted) if lemma != wanted else len(wanted) - ENDING
    ending = wanted[max(stem - 1, 0) :]
    # An umlaut or accent that the lemma lacks is part of the form: fährt, not fahrt.
    marked = unaccented(typed) == unaccented(wanted) and unaccented(lemma) == lemma != wanted
    return marked or not typed.endswith(ending) or typed.endswith(ending[0] + ending)
