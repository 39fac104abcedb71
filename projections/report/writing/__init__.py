"""The report as text, Markdown and chat messages."""
