"""Strategy charts: their vocabulary, and reading, pricing and generating them."""
