"""`simulate` and its parts."""
