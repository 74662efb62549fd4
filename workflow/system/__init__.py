"""Files, processes, locks, errors and progress."""
