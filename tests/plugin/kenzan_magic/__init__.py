"""A package from outside Kenzan, which uses only its public names."""
