"""`risk` and its parts."""
