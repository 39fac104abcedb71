"""The figures and the look that the report shares with the web table."""
