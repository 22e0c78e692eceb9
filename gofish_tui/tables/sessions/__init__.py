"""What one person can do, at this machine or on a server."""
