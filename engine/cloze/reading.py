"""Take in a text and an order, or say why no quiz can be made of them."""

from engine.cloze.limits import MAX_QUESTIONS, MAX_TEXT_CHARACTERS
from engine.cloze.order import Order
from engine.cloze.sentences import Sentence, is_english, split_sentences
from engine.errors import InputError
from engine.language import LANGUAGES
from engine.language.detect import detect_language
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
        raise InputError(sentence("The text is empty: give a few paragraphs."))
    # A teacher who names the language knows better than the dictionary.
    language = order.language or ("en" if is_english(prose) else detect_language([prose]))
    if language not in LANGUAGES:
        raise InputError(
            sentence(
                "The text is not in English, German, French or Spanish: quizzes need one of these."
            )
        )
    if language != "en":
        sentences = split_sentences(text, language)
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
