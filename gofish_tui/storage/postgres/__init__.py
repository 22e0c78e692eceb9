"""PostgreSQL storage, which lets several servers act as one. It needs the extra ``postgres``."""
