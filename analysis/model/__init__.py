"""The run format."""
