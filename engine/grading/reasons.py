"""What the learner reads."""

from rapidfuzz.distance import Postfix, Prefix

from engine.grading.verdict import Judgement, Verdict

LONGEST_QUOTE = 60

RIGHT = Judgement(Verdict.CORRECT, "That's right.")
SYNONYM = Judgement(Verdict.SYNONYM, "Right, and the card says it another way.")

NO_ARTICLE = Judgement(Verdict.TYPO, "The article is missing.")
SPACING = Judgement(Verdict.TYPO, "Check the spaces between the words.")

NO_ANSWER = Judgement(Verdict.WRONG, "There is no word in that answer.")
TOO_LONG = Judgement(Verdict.WRONG, "That is much longer than the answer.")
COPIED = Judgement(Verdict.WRONG, "That is the question, not the answer.")
WRONG_ARTICLE = Judgement(Verdict.WRONG, "Check the article and the gender.")
INCOMPLETE = Judgement(Verdict.WRONG, "Part of the answer is missing.")
TOO_MUCH = Judgement(Verdict.WRONG, "Some of that does not belong. Give just one answer.")
ORDER = Judgement(Verdict.WRONG, "The words are in the wrong order.")
NEGATION = Judgement(Verdict.WRONG, "That says the opposite.")
NUMBER = Judgement(Verdict.WRONG, "That is a different number.")
IN_WORDS = Judgement(Verdict.WRONG, "Write the number in words.")
# The rules can neither accept nor explain this answer. Only its meaning could still make it right.
UNRECOGNISED = Judgement(Verdict.WRONG, "That is not the card's word.")


def _quoted(text: str) -> str:
    return f"“{text}”" if len(text) <= LONGEST_QUOTE else f"“{text[: LONGEST_QUOTE - 1]}…”"


def synonym_of(answer: str) -> Judgement:
    return Judgement(Verdict.SYNONYM, f"Right! The card says {_quoted(answer.rstrip('.'))}.")


def means(prompt: str) -> Judgement:
    return Judgement(Verdict.WRONG, f"That means {_quoted(prompt)}.")


def slip(what: str, typed: str, wanted: str) -> Judgement:
    """Show where: the letters of `wanted` that need another look are in square brackets."""
    start = min(Prefix.similarity(typed, wanted), len(wanted) - 1)
    end = len(wanted) - Postfix.similarity(typed[start:], wanted[start:])
    end = max(end, start + 1)
    return Judgement(
        Verdict.TYPO, f"Check the {what}: {wanted[:start]}[{wanted[start:end]}]{wanted[end:]}."
    )


def capitalised(judgement: Judgement, answer: str) -> Judgement:
    """Give the word that a slip shows the capital that it has in `answer`."""
    advice, colon, marked = judgement.reason.partition(": ")
    word = marked.replace("[", "").replace("]", "").rstrip(".")
    if judgement.verdict is not Verdict.TYPO or word in answer or word.capitalize() not in answer:
        return judgement
    return Judgement(Verdict.TYPO, advice + colon + marked.replace(word[0], word[0].upper(), 1))


def no_capital(noun: str) -> Judgement:
    return Judgement(Verdict.TYPO, f"{_quoted(noun)} starts with a capital letter.")


def wrong_form(typed: str) -> Judgement:
    return Judgement(Verdict.WRONG, f"{_quoted(typed)} is the wrong form of the word.")


def other_word(typed: str) -> Judgement:
    return Judgement(Verdict.WRONG, f"{_quoted(typed)} is a different word.")
