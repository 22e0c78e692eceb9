"""Stores saved games, results and settings: in SQLite, in PostgreSQL, and in files."""
