"""From the log to what the models learn from, and to MuLVE's rows."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby, pairwise

from sqlalchemy.ext.asyncio import AsyncSession

from bot.classroom.editing import TEACHER_ORIGIN
from bot.store import learning, material
from bot.store.base import Json
from bot.store.tables.material import Form, Item, Remark
from engine.formats.material import FILE_ORIGIN
from engine.grading.normalise import answer_key, normalised
from engine.grading.prompts import core
from engine.grading.verdict import ACCEPTED
from engine.items import BLANK, Card, Gap
from engine.language.writing import clean, fold, split_words, unaccented
from engine.learning.evidence import Decided, Edited, Shown, tally
from engine.learning.readers import Pick

# A wrong answer is a mistake of the class, not one learner's text, once so many have typed it.
SEVERAL = 3
# An address, a user name or a telephone number.
_CONTACT = re.compile(r"@|://|t\.me/|(?:\d[ /-]?){6}")

Question = tuple[int, str, str]


def question_of(item: Item) -> Question:
    """Shared by the versions that differ only in their options."""
    return item.number, item.prompt, item.answer


def is_sentence(item: Item) -> bool:
    """Not a card that is asked as multiple choice, whose prompt is in another language."""
    return BLANK in item.prompt or any(option.origin == FILE_ORIGIN for option in item.options)


def _edited(gap: Gap, versions: Sequence[Item], rated_right: Collection[int]) -> Edited:
    remarks = {o.text: o.remark for item in versions for o in item.options if o.remark}
    right = {o.text for item in versions for o in item.options if o.is_key or o.id in rated_right}
    right |= {text for text, remark in remarks.items() if remark is Remark.ALSO_RIGHT}
    standing = [option for option in versions[-1].offered if option.text not in right]
    # An option that the teacher swapped on until it came back was not rejected after all.
    swapped = remarks.keys() - right - {option.text for option in standing}
    return Edited(
        gap,
        written=tuple(o.text for o in standing if o.origin == TEACHER_ORIGIN),
        kept=tuple(o.text for o in standing if o.origin != TEACHER_ORIGIN),
        swapped=tuple(sorted(swapped)),
        also_right=tuple(sorted(right - {gap.key})),
    )


async def about_options(session: AsyncSession) -> tuple[list[Shown], list[Edited]]:
    picks, edits = [], []
    wrong: dict[int, tuple[Gap, list[str]]] = {}
    for set_id, language in await learning.choice_sets(session):
        items = [
            i for i in await material.all_versions(session, set_id) if i.options and not i.void
        ]
        options = {o.id: (o.text, o.is_key, len(i.offered)) for i in items for o in i.offered}
        picks += [
            (order, Pick(learner, item_id, *options[option_id]))
            for order, learner, item_id, option_id in await learning.first_picks(session, set_id)
            if option_id in options
        ]
        rated_right = await learning.rated_right(session, set_id)
        on_words = (item for item in items if is_sentence(item) and not item.grammar)
        for (_, stem, key), same in groupby(on_words, question_of):
            versions, gap = list(same), Gap(stem, key, language=language or "")
            wrong |= {v.id: (gap, [o.text for o in v.offered if not o.is_key]) for v in versions}
            edits.append(_edited(gap, versions, rated_right))
    shown = tally([pick for _, pick in sorted(picks)], wrong)
    return shown, [edit for edit in edits if edit.swapped or edit.also_right]


async def about_answers(session: AsyncSession) -> list[Decided]:
    """Where teachers disagree about the same answer to the same card, neither is followed."""
    said = defaultdict(set)
    for language, prompt, answer, typed, accepted in await learning.decisions(session):
        said[language or "", Card(prompt, answer), answer_key(typed)].add(bool(accepted))
    return [Decided(*about, *verdicts) for about, verdicts in said.items() if len(verdicts) == 1]


def _letters(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W\d_]+", unaccented(fold(clean(text)))))


async def _name_words(session: AsyncSession) -> set[str]:
    """Each whole name, and its longer words without the "der" of "van der Berg"."""
    names = [_letters(name) for name in await learning.learners_names(session)]
    words = {word for name in names for word in core(name) if len(word) > 2}
    return words | {" ".join(name) for name in names if len(name) > 1}


def _is_personal(typed: str, question: Iterable[str], names: Collection[str]) -> bool:
    """Whether the answer brings a learner's name or a way to reach someone."""

    def parts(text: str) -> set[str]:
        words = _letters(text)
        return {*words, *map(" ".join, pairwise(words))}

    own = " ".join(question)
    is_contact = _CONTACT.search(typed) and not _CONTACT.search(own)
    return bool(is_contact) or not (parts(typed) - parts(own)).isdisjoint(names)


def answer_to(prompt: str, key: str, response: str) -> tuple[str, str, str]:
    """The same for an option and for a typed answer, with or without an article."""
    words = split_words(normalised(response), ("l'",))
    return prompt, key, " ".join(core(words) or words)


async def accepted_answers(session: AsyncSession) -> set[tuple[str, str, str]]:
    return {answer_to(*row) for row in await learning.accepted_responses(session)}


async def mistakes(session: AsyncSession, teacher_id: int) -> list[Json]:
    """What several of this teacher's learners typed, and no teacher has accepted."""
    frequent = await learning.frequent_mistakes(session, teacher_id, SEVERAL)
    if not frequent:
        return []
    accepted, names = await accepted_answers(session), await _name_words(session)
    found = defaultdict(list)
    for prompt, key, form, typed in frequent:
        if not (answer_to(prompt, key, typed) in accepted or _is_personal(typed, [key], names)):
            found[prompt, key, form is Form.CARD].append(typed)
    return [
        {"prompt": prompt, "key": key, "is_card": is_card, "typed": typed}
        for (prompt, key, is_card), typed in found.items()
    ]


async def labelled_answers(session: AsyncSession) -> list[tuple[Decided, int]]:
    """Each typed answer to a card with its label, and how often it was given.

    The label is a teacher's, or else that of the rules. An answer that only the judge of meaning
    accepted has neither, and a model must not learn from its own verdicts.
    """
    decided = {(d.language, d.card, d.typed): d.right for d in await about_answers(session)}
    names, found = await _name_words(session), []
    for row in await learning.typed_on_cards(session):
        language, prompt, answer, typed, verdict, judge_version, accepted, count = row
        card, code = Card(prompt, answer), language or ""
        right = decided.get((code, card, answer_key(typed)), accepted)
        by_model = "+" in judge_version and verdict in ACCEPTED
        if not (right is None and by_model) and not _is_personal(typed, (prompt, answer), names):
            found.append(
                (Decided(code, card, typed, verdict in ACCEPTED if right is None else right), count)
            )
    return found
