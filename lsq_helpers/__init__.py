"""The numerics behind the course."""
