"""A game, its feature, the stakes and the strategy, and their solution."""
