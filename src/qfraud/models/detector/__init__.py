"""FraudDetector, and the members that only it uses."""
