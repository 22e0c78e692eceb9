"""One player's table, without a screen. The full screen and line mode are both drawn from it."""
