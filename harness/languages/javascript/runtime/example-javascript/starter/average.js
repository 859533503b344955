/**
 * Returns the average of one or more scores.
 * @param {number[]} scores
 */
export function average(scores) {
  return scores.length; // Replace this line.
}

// Ask for the scores, and print their average.
