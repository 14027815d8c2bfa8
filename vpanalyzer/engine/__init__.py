"""Exact counting. Knows cards, outcome numbers and values; no game names and no files."""
