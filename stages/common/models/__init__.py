"""Models from the settings in params.yaml."""
