// Written for Gradewright's tests: a correct program that calls its answer something else.
const { questionInt } = require('readline-sync');

const a = questionInt('Enter the first number: ');
const b = questionInt('Enter the second number: ');
const c = questionInt('Enter the third number: ');
console.log(`The average one is ${Math.max(Math.min(a, b), Math.min(Math.max(a, b), c))}.`);
