"""The pages in the browser. `pages.py` answers them with no server; `server/` serves them."""
