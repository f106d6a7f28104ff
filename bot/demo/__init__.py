"""A local Bot API, and a browser chat on top of it. The tests drive the same Bot API."""
