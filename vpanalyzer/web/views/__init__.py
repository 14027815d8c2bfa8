"""Results made ready for the templates of `vpa web`."""
