"""How shapes become HTML and SVG, once their scales are chosen."""
