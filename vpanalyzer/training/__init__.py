"""Practice hands and the player's score."""
