"""The SSH server, through which players connect from a terminal."""
