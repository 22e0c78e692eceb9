"""Keeps track of a server's tables and of the people who are online."""
