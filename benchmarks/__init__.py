"""Measures Kenzan beside its peers: `python -m benchmarks [NAME...]`."""
