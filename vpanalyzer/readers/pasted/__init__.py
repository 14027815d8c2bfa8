"""Paytables as people paste and save them: text, CSV, Markdown, JSON and workbooks."""
