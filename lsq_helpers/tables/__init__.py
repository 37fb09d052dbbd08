"""Reads a learner's own table."""

from .reader import read_table

__all__ = ["read_table"]
