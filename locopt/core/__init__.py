"""What every kind and solver shares: the protocols, budgets, runs and results."""
