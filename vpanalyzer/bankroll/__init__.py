"""The course of a bankroll, given the chances of what one hand pays. Amounts are in bets."""
