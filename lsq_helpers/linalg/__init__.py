"""Least squares to the last digit: the rank rule, refinement and extended precision."""
