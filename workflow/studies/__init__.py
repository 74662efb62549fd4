"""A study's files, and their fingerprints."""
