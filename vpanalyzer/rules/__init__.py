"""Paying hands, and the paytables made of them. Knows no files and no engine."""
