"""Between a terminal and the app: bytes to events in order, and frames to bytes."""
