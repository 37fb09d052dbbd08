"""Fitted models: linear, polynomial, ridge, the lasso, cross-validation and descent."""
