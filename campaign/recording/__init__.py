"""Getting lines into the book: all of a batch or none, each with its receipt."""
