"""Auction Poker."""
