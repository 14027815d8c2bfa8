"""`sweep` and its parts."""
