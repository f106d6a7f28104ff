"""Teachers' material, to and from items."""
