"""Chapter 12's form, and the code that it writes."""
