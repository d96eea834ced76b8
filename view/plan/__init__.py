"""Pictures of plans: the state at the start, and after each action."""
