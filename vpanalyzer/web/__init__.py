"""`vpa web`: requests in, pages out. It needs the `web` extra."""
