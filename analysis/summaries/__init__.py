"""What a run's figures mean, in words and small tables."""
