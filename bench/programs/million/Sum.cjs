let total = 0;
require('node:readline')
  .createInterface({ input: process.stdin })
  .on('line', (line) => {
    total += Number(line);
  })
  .on('close', () => console.log(total));
