"""The card table: how it is laid out and drawn, how it is paced, and how it is played."""
