"""The campaign file: the log, which is the truth, and the disposable tables that make it quick to read."""
