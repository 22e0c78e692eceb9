"""PostgreSQL, which makes any number of servers one. It needs the extra ``postgres``."""
