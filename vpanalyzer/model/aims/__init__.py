"""Holds for an aim other than the highest average: a score, a prize, a goal or the least risk."""
