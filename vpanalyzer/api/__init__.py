"""One module for each public function, named after it, with its result type."""
