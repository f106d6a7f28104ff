"""Take in a text and an order, or say why no quiz can be made of them."""

from engine.cloze.limits import MAX_QUESTIONS, MAX_TEXT_CHARACTERS
from engine.cloze.order import LANGUAGES, Order
from engine.cloze.sentences import Sentence, is_english, split_sentences
from engine.errors import InputError
from engine.sentences import sentence


def read_text(text: str, order: Order) -> list[Sentence]:
    if not 1 <= order.count <= MAX_QUESTIONS:
        raise InputError(sentence("Ask for 1 to {limit} questions.", limit=MAX_QUESTIONS))
    if len(text) > MAX_TEXT_CHARACTERS:
        raise InputError(
            sentence(
                "The text has {length} characters, and the limit is {limit}: "
                "split it into shorter parts.",
                length=len(text),
                limit=MAX_TEXT_CHARACTERS,
            )
        )
    sentences = split_sentences(text)
    prose = " ".join(found.text for found in sentences)
    if not any(map(str.isalpha, prose)):
        raise InputError(sentence("The text is empty: give a few paragraphs of English."))
    # A teacher who says that it is English knows better than the dictionary.
    if order.language not in LANGUAGES and (order.language or not is_english(prose)):
        raise InputError(sentence("The text is not in English: quizzes need an English text."))
    chosen = len(order.targets) + sum(len(found.marked) for found in sentences)
    if chosen > MAX_QUESTIONS:
        raise InputError(
            sentence(
                "There are {chosen} words to ask, and the limit is {limit}: "
                "split the text into shorter parts.",
                chosen=chosen,
                limit=MAX_QUESTIONS,
            )
        )
    return sentences
