"""A researcher's own classifiers, named by `class:` in params.yaml."""
