"""Literature: a relative of Go Fish for two teams of three, who ask for exact cards."""
