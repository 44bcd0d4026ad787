"""What the kinds' searches and bounds share: annealing, penalty control, counted work, and linear programs."""
