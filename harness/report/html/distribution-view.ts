import { plural } from '../../core/printable.ts';
import { roundPoints } from '../../core/result.ts';
import { html, type Markup } from './markup.ts';
import type { StudentSummary } from './summary.ts';

const BINS = 10;
const BIN_WIDTH = 46;
const MARGIN = 20;
const BASELINE = 190;

/** A histogram in tenths of the full score. Each bar includes its lower edge, and the last includes both. */
export function distributionView(students: StudentSummary[], maxScore: number): Markup {
  // The small addition keeps a score that lies on an edge from being rounded into the bar below.
  const binOf = (score: number): number => Math.min(BINS - 1, Math.floor((score * BINS) / (maxScore || 1) + 1e-9));
  const edge = (bin: number): number => roundPoints((maxScore * bin) / BINS);
  const counts = Array.from({ length: BINS }, (_, bin) => students.filter(({ score }) => binOf(score) === bin).length);
  const tallest = Math.max(1, ...counts);
  const bars = counts.map((count, bin) => {
    if (count === 0) return undefined;
    const height = Math.max(2, Math.round((count / tallest) * (BASELINE - MARGIN)));
    const left = MARGIN + bin * BIN_WIDTH;
    return html`<rect x="${left + 2}" y="${BASELINE - height}" width="${BIN_WIDTH - 4}" height="${height}" rx="2"/>
<text class="count" x="${left + BIN_WIDTH / 2}" y="${BASELINE - height - 6}">${count}</text>`;
  });
  const ticks = Array.from(
    { length: BINS + 1 },
    (_, bin) => html`<text x="${MARGIN + bin * BIN_WIDTH}" y="${BASELINE + 18}">${edge(bin)}</text>`,
  );
  const inWords = counts.map((count, bin) => `${edge(bin)} to ${edge(bin + 1)}: ${plural(count, 'student')}`);
  const right = MARGIN + BINS * BIN_WIDTH;
  return html`<svg class="histogram" viewBox="0 0 ${right + MARGIN} ${BASELINE + 24}" role="img"
aria-label="${inWords.join('; ')}">${bars}<path d="M${MARGIN} ${BASELINE}H${right}"/>${ticks}</svg>`;
}
