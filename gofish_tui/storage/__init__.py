"""SQLite and files: saved games, results and settings."""
