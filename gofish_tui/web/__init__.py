"""The web server, through which players connect from a browser."""
