"""Literature: Go Fish for two teams of three, with exact cards and no pond."""
