"""The keys, the scene, and the geometry that both the evaluator and the engines need."""
