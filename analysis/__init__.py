"""Pure functions from the files of a run to tables, figures and pages."""
