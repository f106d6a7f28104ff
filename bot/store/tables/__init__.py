"""The tables, a module for each part of school life."""
