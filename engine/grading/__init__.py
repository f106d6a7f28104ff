"""From a card and a typed answer to a verdict."""
