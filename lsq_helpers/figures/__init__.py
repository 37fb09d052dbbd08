"""The live figures: a module for each chapter, and the marks and panels that several share."""
