"""File formats. `reading.py` tells them apart, and each other module reads one."""
