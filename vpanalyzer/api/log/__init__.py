"""`log`: a player's real sessions, against what that play should have brought."""
