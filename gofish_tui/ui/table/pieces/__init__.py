"""The table top, and the widgets on it."""
