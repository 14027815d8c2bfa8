"""What people type and save: game names, the catalog, and files."""
