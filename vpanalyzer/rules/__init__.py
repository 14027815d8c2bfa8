"""Paying hands, paytables, the catalog and the readers of paytables."""
