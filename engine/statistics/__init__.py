"""From answers to figures for items and options."""
