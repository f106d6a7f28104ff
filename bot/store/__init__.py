"""Tables and queries, in SQL that SQLite and PostgreSQL both run."""
