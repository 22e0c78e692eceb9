"""Programs that make and measure the bots. They are run from a checkout."""
