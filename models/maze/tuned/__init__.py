"""What helps general solvers with a maze, and changes none of its solutions."""
