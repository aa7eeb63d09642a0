"""A page's language: which it is, what CLDR says of it, and the page's own words in it."""
