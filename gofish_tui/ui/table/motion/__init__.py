"""How moves that have been made are shown, one beat at a time."""
