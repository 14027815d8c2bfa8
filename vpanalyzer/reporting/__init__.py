"""Report folders, pages, plots and workbooks."""
