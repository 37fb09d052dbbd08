"""A package, so that its tests can share one browser and one JupyterLab."""
