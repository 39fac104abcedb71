"""The between-session report: its content, and that content as text, Markdown and HTML."""
