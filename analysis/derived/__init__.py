"""The tidy table and its statistics."""
