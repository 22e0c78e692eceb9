"""Tunnels, made with the system's ``ssh``, that let friends on other networks reach a host."""
