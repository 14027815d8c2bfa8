"""`vpa web --export`: the same pages as a static site, answered by Python in the browser."""
