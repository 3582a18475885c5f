"""Ray's tables, figures, numbers and claims."""
