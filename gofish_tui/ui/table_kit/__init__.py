"""What the table of any game is made of: its screens, the table top, and the widgets that need to
know no rules."""
