"""Reading, printing and following a chart."""
