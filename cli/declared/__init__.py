"""The commands for declared kinds."""
