"""Any other puzzle: `kind: model` in a file, or a `Model` built in Python."""
