"""Questions answered by folding events, one to a module."""
