"""Build one language's lexicon from three sources, none of which is enough alone.

simplemma has every form with its lemma, but misspellings too (etre, belive). pyspellchecker has
few misspellings, but lacks many forms. wordfreq tells familiar words from obscure ones.
"""

import sys
from collections.abc import Iterator

from marisa_trie import BytesTrie
from simplemma.strategies.dictionaries import DefaultDictionaryFactory
from spellchecker import SpellChecker
from wordfreq import freq_to_zipf, get_frequency_dict

from engine.language.writing import fold, unaccented

FORM_ZIPF = 3.0  # Any form of a common word counts as this familiar.
SPANISH_ZIPF = 2.4
COMMON_ZIPF = 3.5  # From here on, words in no dictionary (names, mostly) are kept too.


def _entries(language: str) -> Iterator[tuple[str, bytes]]:
    frequencies = get_frequency_dict(language)
    checked = {fold(word) for word in SpellChecker(language=language)}
    forms = DefaultDictionaryFactory().get_dictionary(language)

    def zipf(word: str) -> float:
        return freq_to_zipf(frequencies.get(word.casefold(), 1e-9))

    def is_spanish_word(word: str) -> bool:
        # Its checked list is the thinnest, and its simplemma list errs only in accents.
        return language == "es" and zipf(word) >= SPANISH_ZIPF

    accents_lost = {unaccented(word) for word in frequencies if zipf(word) > zipf(unaccented(word))}
    # Sorted, so that of Essen and essen the lower-case word has the last say.
    words = {fold(word): (word, fold(forms[word])) for word in sorted(forms)}
    for word in frequencies:
        if word in checked or zipf(word) >= COMMON_ZIPF:
            words.setdefault(fold(word), (word, fold(word) if word in checked else ""))

    for folded, (word, lemma) in words.items():
        familiarity = zipf(word)
        vouched = folded in checked
        if not vouched and language != "en" and (lemma in checked or is_spanish_word(word)):
            # An inflected form, unless it is only the lemma without its accents.
            vouched = folded == lemma or folded != unaccented(lemma).replace("ß", "ss")
            if zipf(lemma) >= COMMON_ZIPF:
                familiarity = max(familiarity, FORM_ZIPF)
            elif folded in accents_lost:  # musica, from musicar, is mostly música.
                familiarity = min(familiarity, zipf(lemma))
        yield folded, f"{lemma}\t{familiarity:.1f}\t{vouched:d}".encode()


if __name__ == "__main__":
    BytesTrie(_entries(sys.argv[1])).save(sys.argv[2])
