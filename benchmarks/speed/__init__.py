"""The table of `make bench`. docs/speed.md describes its method."""
