"""One module for each subcommand of `ladder`."""
