"""The scripts behind the make targets. Run each from the root, as `python -m tools.NAME`."""
