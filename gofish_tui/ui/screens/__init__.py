"""The screens other than the table, one to a module."""
