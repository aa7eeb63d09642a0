"""What Markdown says about the stage: a step's beats, staged blocks, and the names of parts."""
