"""Animates the moves that have been made, in short steps called beats."""
