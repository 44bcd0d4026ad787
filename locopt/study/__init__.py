"""Many runs of one problem: repeats, rivals, sweeps, tuning, and what they show."""
