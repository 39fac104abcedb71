"""The table in a browser: parse, call, render. It holds no rule."""
