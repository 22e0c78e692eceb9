"""The game in words, for the screens and for line mode alike."""
