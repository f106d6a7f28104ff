"""Learning from what learners pick and teachers decide. docs/learning.md describes it."""
