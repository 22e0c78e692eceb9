"""What a player works toward: the daily deal, the ladder and ratings."""
