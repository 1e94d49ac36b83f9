"""Two ways beyond the list: the steps to a goal, and serendipitous paths (Ayedoun et al.)."""
