"""From data to places and colours, and the ticks that say how."""
