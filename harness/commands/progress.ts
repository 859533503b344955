import { tell } from './terminal.ts';

const BAR_WIDTH = 30;
const LOGGED_STEPS = 10;

/** A bar on a terminal, and a line for each tenth in a log. Call the function it returns as each item is done. */
export function progressBar(total: number): (wasCached?: boolean) => void {
  const start = performance.now();
  let [done, worked] = [0, 0];
  return (wasCached = false) => {
    done++;
    if (!wasCached) worked++;
    const seconds = worked > 0 ? Math.ceil((((performance.now() - start) / worked) * (total - done)) / 1000) : 0;
    const left = seconds >= 120 ? `${Math.round(seconds / 60)} min` : `${seconds} s`;
    const status = `${done} of ${total}${done < total && worked > 0 ? `, about ${left} left` : ''}`;
    if (process.stderr.isTTY) {
      const bar = '█'.repeat(Math.round((done / total) * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
      process.stderr.write(`\r\x1b[K${done < total ? `${bar} ${status}` : ''}`);
    } else if (
      total >= LOGGED_STEPS &&
      Math.floor((done * LOGGED_STEPS) / total) > Math.floor(((done - 1) * LOGGED_STEPS) / total)
    )
      tell(status);
  };
}
