"""One table: its state, its rules, and the players' connections to it."""
