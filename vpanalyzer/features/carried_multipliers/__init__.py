"""Games in which each line carries a multiplier of its own to the next deal."""
