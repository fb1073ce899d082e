"""The terminal client behind `wartable play` and `wartable watch`. All of it is private."""
