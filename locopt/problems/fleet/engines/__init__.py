"""Starts, route searches, the move of the swarm, and bounds."""
