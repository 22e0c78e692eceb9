"""Tables: seats, bot turns, matches and presence; and the lobby that a server keeps."""
