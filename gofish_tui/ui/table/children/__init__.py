"""The picture deck's own table, cover and result, for someone who cannot read."""
