"""Builds the web edition. docs/web.md says what each of these modules does."""
