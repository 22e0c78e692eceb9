"""Tunnels that bring friends on other networks to a host's doors, by the system's ``ssh``."""
