"""The code that the SSH and web servers share, to serve many players in one process."""
