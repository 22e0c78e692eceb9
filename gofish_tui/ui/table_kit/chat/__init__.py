"""Reading and writing chat at a table."""
