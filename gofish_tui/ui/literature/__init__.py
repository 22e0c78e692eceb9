"""The table for Literature: its widgets, and its screens for a game, a replay and a review."""
