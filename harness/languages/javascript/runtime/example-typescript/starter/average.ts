/** Returns the average of one or more scores. */
export function average(scores: number[]): number {
  return scores.length; // Replace this line.
}

// Ask for the scores, and print their average.
