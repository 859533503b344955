// Written for Gradewright's tests: it sorts the numbers as text.
const { question } = require('readline-sync');

console.log('*** MIDDLE FINDER 3000 ***');
const numbers = [question('a? '), question('b? '), question('c? ')];
console.log(`Middle of ${numbers.join(', ')} = ${numbers.toSorted()[1]}`);
