"""Stands in for Gradescope's package of this name, so that tests which import it run wherever the grader does."""
