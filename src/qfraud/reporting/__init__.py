"""Tables, figures, and the papers' numbers and claims."""
