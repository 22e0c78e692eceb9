"""The SSH server: every player's app in one process."""
