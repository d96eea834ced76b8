"""The fast encoding, which is tested to have the same solutions as `model.py`."""
