"""What the learner reads."""

from rapidfuzz.distance import Postfix, Prefix

from engine.grading.verdict import Judgement, Verdict
from engine.sentences import Sentence, sentence

LONGEST_QUOTE = 60

RIGHT = Judgement(Verdict.CORRECT, sentence("That’s right."))
SYNONYM = Judgement(Verdict.SYNONYM, sentence("Right! The card says it another way."))

NO_ARTICLE = Judgement(Verdict.TYPO, sentence("The article is missing."))
SPACING = Judgement(Verdict.TYPO, sentence("Check the spaces between the words."))

NO_ANSWER = Judgement(Verdict.WRONG, sentence("There is no word in that answer."))
TOO_LONG = Judgement(Verdict.WRONG, sentence("That is much longer than the answer."))
COPIED = Judgement(Verdict.WRONG, sentence("That is the question, not the answer."))
WRONG_ARTICLE = Judgement(Verdict.WRONG, sentence("Check the article and the gender."))
INCOMPLETE = Judgement(Verdict.WRONG, sentence("Part of the answer is missing."))
TOO_MUCH = Judgement(Verdict.WRONG, sentence("Some of those words do not belong."))
ORDER = Judgement(Verdict.WRONG, sentence("The words are in the wrong order."))
NEGATION = Judgement(Verdict.WRONG, sentence("That says the opposite."))
NUMBER = Judgement(Verdict.WRONG, sentence("That is a different number."))
IN_WORDS = Judgement(Verdict.WRONG, sentence("Write the number in words."))
NOT_THE_GAP = Judgement(Verdict.WRONG, sentence("The gap needs a different answer."))
UNRECOGNISED = Judgement(Verdict.WRONG, sentence("The card has a different answer."), settled=False)


def synonym_of(answer: str) -> Judgement:
    reason = sentence("Right! The card says “{answer}”.", answer=_short(answer).rstrip("."))
    return Judgement(Verdict.SYNONYM, reason)


def means(prompt: str) -> Judgement:
    return Judgement(Verdict.WRONG, sentence("That means “{prompt}”.", prompt=_short(prompt)))


def misspelt(typed: str, wanted: str) -> Judgement:
    reason = sentence(
        "Check the spelling at the brackets: {marked}.", marked=_marked(typed, wanted)
    )
    return Judgement(Verdict.TYPO, reason)


def wrong_accent(typed: str, wanted: str) -> Judgement:
    reason = sentence("Check the accent at the brackets: {marked}.", marked=_marked(typed, wanted))
    return Judgement(Verdict.TYPO, reason)


def no_capital(noun: str) -> Judgement:
    return Judgement(Verdict.TYPO, sentence("“{noun}” starts with a capital letter.", noun=noun))


def wrong_form(typed: str) -> Judgement:
    return Judgement(Verdict.WRONG, sentence("“{typed}” is the wrong form.", typed=typed))


def other_word(typed: str) -> Judgement:
    return Judgement(Verdict.WRONG, sentence("“{typed}” is a different word.", typed=typed))


def capitalised(judgement: Judgement, answer: str) -> Judgement:
    """Give the word that a typo's reason shows the capital that it has in `answer`."""
    reason = judgement.reason
    if not isinstance(reason, Sentence) or not (marked := str(reason.values.get("marked", ""))):
        return judgement
    word = marked.replace("[", "").replace("]", "")
    if word in answer or word.capitalize() not in answer:
        return judgement
    marked = marked.replace(word[0], word[0].upper(), 1)
    return Judgement(judgement.verdict, Sentence(reason.template, {"marked": marked}))


def _marked(typed: str, wanted: str) -> str:
    """`wanted`, with the letters that need another look in square brackets."""
    start = min(Prefix.similarity(typed, wanted), len(wanted) - 1)
    end = max(len(wanted) - Postfix.similarity(typed[start:], wanted[start:]), start + 1)
    return f"{wanted[:start]}[{wanted[start:end]}]{wanted[end:]}"


def _short(text: str) -> str:
    return text if len(text) <= LONGEST_QUOTE else f"{text[: LONGEST_QUOTE - 1]}…"
