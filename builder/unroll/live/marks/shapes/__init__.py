"""What is drawn on a picture. Line widths and dot sizes are in screen pixels."""
