"""`vpa web`: Flask, its guards, and the processes that answer. It needs the `web` extra."""
