"""Wordless versions of the table's widgets, for children who play with the picture deck."""
