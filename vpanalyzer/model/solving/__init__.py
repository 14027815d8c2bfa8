"""The holds of a scenario in every state, and what the game then pays."""
