"""Tables (their seats, bot turns, matches and attendance), and a server's lobby."""
