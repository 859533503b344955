// Written for Gradewright's tests: a correct program with words of its own.
const { question } = require('readline-sync');

console.log('*** MIDDLE FINDER 3000 ***');
const a = Number(question('a? '));
const b = Number(question('b? '));
const c = Number(question('c? '));
const middle = a + b + c - Math.min(a, b, c) - Math.max(a, b, c);
console.log(`Middle of ${a}, ${b}, ${c} = ${middle.toFixed(1)}`);
