"""Speed beside the peers, in one run. docs/performance.md has the current figures."""
