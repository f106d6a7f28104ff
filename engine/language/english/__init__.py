"""English: a dictionary, word forms, closed classes, articles and part of speech in context."""
