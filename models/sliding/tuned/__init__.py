"""The fast encoding, which is tested to have the solutions of `model.py`."""
