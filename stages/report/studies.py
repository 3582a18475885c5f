"""The studies in the report."""

STUDY_NAMES = ("ethereum", "ethereum_graph", "elliptic", "fraud_tables")
