"""One table: its state, its rules, and the links to it."""
