"""Serving many players from one process, whichever door they come by."""
