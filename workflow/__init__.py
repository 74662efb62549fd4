"""Plans, builds, measures and stores; also the `ladder` command."""
