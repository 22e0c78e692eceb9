"""What every card game here has in common: cards, the dealer, records, matches, and the interface
through which tables know a game. Standard library only, with no I/O and no randomness."""
