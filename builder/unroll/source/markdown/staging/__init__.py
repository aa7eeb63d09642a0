"""What Markdown says about the stage: beats, staged blocks, names of parts, and predictions."""
