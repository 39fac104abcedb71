"""What would help each of the wounded, worked out from what the reader may know."""
