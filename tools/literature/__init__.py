"""Measures and tunes Literature's bots. See docs/dev/literature-bots.md."""
