"""All that knows Nsight Compute's formats."""
