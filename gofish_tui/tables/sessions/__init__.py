"""Sessions: the actions open to one player, at this machine or on a server."""
