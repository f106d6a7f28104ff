"""English: a dictionary, word forms, closed word classes, articles and part of speech in context."""
