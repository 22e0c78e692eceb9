"""Plain values that tables, storage and front ends all share."""
