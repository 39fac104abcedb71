"""Creatures kept for later, beside the log."""
