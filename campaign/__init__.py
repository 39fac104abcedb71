"""The book itself: reading entries, storing them, correcting them and answering questions about them."""
