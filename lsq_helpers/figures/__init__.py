"""The live figures, in one module for each chapter. `drawing` holds what they share."""
