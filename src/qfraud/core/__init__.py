"""Errors, safe writes, limits and parallel work: what every other package needs."""
