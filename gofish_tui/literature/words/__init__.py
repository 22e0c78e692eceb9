"""Puts Literature's moves, hints and rules into sentences."""
