"""Lines that cross a grid of three rows, whose cells are all drawn from one pack."""
