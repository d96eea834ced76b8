"""File formats. `catalogue.py` lists them; `reading.py` and `converting.py` are the ways in."""
