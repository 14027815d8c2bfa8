"""Other games that pay five-card hands. Nothing in video poker depends on them."""
