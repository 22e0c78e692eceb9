"""The widgets, animations and screens for playing Go Fish."""
