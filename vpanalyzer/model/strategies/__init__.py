"""From what a user gives as a strategy to the holds that it allows."""
