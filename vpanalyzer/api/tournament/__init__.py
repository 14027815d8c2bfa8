"""`tournament` and its parts."""
