"""Results made ready for the templates of `vpa web`, which are in templates/web/."""
