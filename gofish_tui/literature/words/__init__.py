"""Literature in sentences."""
