"""What screens are made of: stock widgets made lean, and a few painted through the Line API."""
