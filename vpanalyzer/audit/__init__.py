"""Checks on a game's own code: its evaluator and its shuffle."""
