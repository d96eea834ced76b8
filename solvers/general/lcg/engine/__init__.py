"""The learning engine: plain Python that runs as it stands, or compiled by `native`."""
