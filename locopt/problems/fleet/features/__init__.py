"""What a fleet can have. The limits on a single route are in `locopt.routing.features`."""
