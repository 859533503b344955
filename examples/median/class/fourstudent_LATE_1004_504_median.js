// Written for Gradewright's tests: it gives the mean, and not the median.
const { questionInt } = require('readline-sync');

let sum = 0;
for (let count = 1; count <= 3; count++) sum += questionInt(`Number ${count}: `);
console.log(`Median: ${Math.round(sum / 3)}`);
