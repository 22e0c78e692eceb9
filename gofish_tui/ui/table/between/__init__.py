"""What takes the table's place: the waiting room, the cover and the result."""
