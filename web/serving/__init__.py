"""The server itself: who may reach it, by which links, and how pages are kept live."""
