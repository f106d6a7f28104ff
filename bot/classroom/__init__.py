"""The rules of classes, sets and attempts. Operations get a session and never commit."""
