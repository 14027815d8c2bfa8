"""Dealing, playing and tallying real cards, for a policy that it is handed."""
