"""PostgreSQL storage, which lets several servers act as one.

It needs the package's ``postgres`` extra to be installed.
"""
