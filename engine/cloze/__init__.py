"""A reading text in, cloze questions out: text → sentences → gaps → quiz."""
