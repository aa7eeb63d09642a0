"""What happens on the stage: beats, stills, staged blocks, and prose that points at a figure."""
