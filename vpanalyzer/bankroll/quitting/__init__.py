"""The best time to quit when part of a loss is given back: optimal stopping on a random walk."""
