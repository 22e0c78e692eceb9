"""Line mode: typed commands and short replies in plain text, with no escape codes."""
