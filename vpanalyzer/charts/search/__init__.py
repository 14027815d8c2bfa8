"""Generating a chart."""
