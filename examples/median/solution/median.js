const { questionInt } = require('readline-sync');

const numbers = [questionInt('First number: '), questionInt('Second number: '), questionInt('Third number: ')];
numbers.sort((a, b) => a - b);
console.log(`The median is ${numbers[1]}.`);
