# With these two, the same command resumes after `kill -9`. The pipeline has a lock of its own,
# which dies with its process.
rerun-incomplete: true
nolock: true
# The default scheduler starts a solver for every batch of jobs.
scheduler: greedy
