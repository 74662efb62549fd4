"""From YAML files and overrides to checked settings and cases."""
