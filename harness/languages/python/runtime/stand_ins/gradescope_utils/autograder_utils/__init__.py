"""The names that a test imports. The grader reads what the decorators leave on a test."""
