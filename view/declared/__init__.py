"""Pictures of models that are declared in a file or built in Python."""
