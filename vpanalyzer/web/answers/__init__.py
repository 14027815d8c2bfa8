"""What answers each page. These run in the workers."""
