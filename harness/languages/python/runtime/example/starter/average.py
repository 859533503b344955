def average(scores: list[int]) -> float:
    """Returns the average of one or more scores."""
    return 0  # Replace this line.


# Ask for the scores, and print their average.
