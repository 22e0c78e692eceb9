"""Line mode: short sentences in, short sentences out, and no escape codes."""
