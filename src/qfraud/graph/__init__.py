"""GCN and CP-GCN. The only package that imports torch."""
