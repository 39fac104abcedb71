"""How it came to be so: the log, the replay, causes and the SQL tables."""
