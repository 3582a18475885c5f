"""The first stage, which refuses a params.yaml that is wrong."""
