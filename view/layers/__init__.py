"""Draws the layers of a puzzle's `draw` key.

`scene` works out which marks go where. `painting` turns those into shapes, and `characters` into
text for a terminal.
"""
