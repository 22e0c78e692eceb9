"""The screens, the table top and the widgets that the table of any game is built from."""
