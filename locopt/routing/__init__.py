"""What `tour` and `fleet` share: one step along a route, the limits on a route, and its tables and map."""
