"""The state of one player's table, with no display. The screens and line mode both use it."""
