"""Results as pages, files and pictures, and safe writing."""
