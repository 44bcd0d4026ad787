"""Local searches for a function. Each evaluates through the run, so the budget counts and ends them."""
