"""Events and rolls, put into sentences."""
