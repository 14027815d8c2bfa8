"""Results as text, and files written safely."""
