"""The versions of the table's widgets for the picture deck, whose players may not read."""
