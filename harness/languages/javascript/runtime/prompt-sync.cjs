// Stands in for the package prompt-sync, which needs a terminal in raw mode. It reads one line, as that does.
const fs = require('node:fs');

/** @typedef {{ ask?: string, value?: string }} Options */

module.exports = () => {
  /** @param {...(string | Options)} args */
  const prompt = (...args) => {
    const [first, second] = args.filter((each) => typeof each !== 'object');
    const options = args.find((each) => typeof each === 'object');
    process.stdout.write(String(first ?? options?.ask ?? ''));
    const buffer = Buffer.alloc(65536);
    const length = fs.readSync(0, buffer);
    if (length === 0) return null;
    return buffer.toString('utf8', 0, length).replace(/\r?\n$/, '') || (second ?? options?.value ?? '');
  };
  return Object.assign(prompt, { hide: prompt });
};
