"""Teachers' pages. Each loads its course through `taught_course`."""
