"""A server's tables, and the people who are online."""
