"""Serves many players from one process: the parts that SSH and the web have in common."""
