"""Connects a terminal to the app: turns its bytes into ordered events, and frames into bytes."""
