"""What follows from each command: one module for each part of the rules."""
