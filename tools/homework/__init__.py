"""Sets homework and marks it, in an nbgrader course folder. See docs/homework.md."""
