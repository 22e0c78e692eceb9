"""The table for Go Fish: its pieces, its motion, and its screens."""
