import type { ComponentChildren, VNode } from 'preact';
import { plural } from '../../core/printable.ts';
import { hasScore, roundPoints } from '../../core/result.ts';
import type { OverviewData } from '../../report/html/page-data.ts';
import { useSteady } from '../hooks/steady.ts';

const BINS = 10;
const BIN_WIDTH = 46;
const MARGIN = 20;
const BASELINE = 150;

export function Figures({ data: { rows, mostFailed } }: { data: OverviewData }): VNode {
  const maxScore = rows.reduce((most, row) => Math.max(most, row.maxScore), 0);
  const scores = rows
    .filter(hasScore)
    .map(({ score }) => score)
    .sort((a, b) => a - b);
  const middle = scores.slice(Math.floor((scores.length - 1) / 2), Math.floor(scores.length / 2) + 1);
  const meanOf = (values: number[]): ComponentChildren => {
    const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
    return values.length === 0 ? (
      '–'
    ) : (
      <>
        {Math.round(mean * 10) / 10} <small>/ {maxScore}</small>
      </>
    );
  };
  const figures: [string, ComponentChildren][] = [
    ['Students', rows.length],
    ['Median', meanOf(middle)],
    ['Mean', meanOf(scores)],
    ['Full marks', scores.filter((score) => score >= maxScore).length],
    ['With points pending', rows.filter(({ pending }) => pending > 0).length],
  ];
  const failed = useSteady(mostFailed, ({ id }) => id);
  return (
    <div id="figures">
      <dl class="figures">
        {figures.map(([name, value]) => (
          <div class="card" key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <div class="columns">
        <section class="card padded">
          <h2>Scores</h2>
          <Histogram scores={scores} maxScore={maxScore} />
          <p class="muted">Points that wait for you are not counted. Students with no score yet are left out.</p>
        </section>
        <section class="card padded">
          <h2>Checks failed most</h2>
          {failed.length === 0 && <p class="muted">No check failed.</p>}
          <ol class="most-failed">
            {failed.map(({ key, item: { id, title, count }, isGone }) => (
              <li key={key} class={isGone ? 'gone' : undefined}>
                <span>
                  {title} {id !== title && <code class="muted">{id}</code>}
                </span>
                <progress max={rows.length} value={count} aria-label={title} />
                <span class="points">
                  {count} of {rows.length}
                </span>
              </li>
            ))}
          </ol>
        </section>
      </div>
    </div>
  );
}

/** In tenths of the full score. Each bar includes its lower edge, and the last includes both. */
function Histogram({ scores, maxScore }: { scores: number[]; maxScore: number }): VNode {
  // The small addition keeps a score that lies on an edge from being rounded into the bar below.
  const binOf = (score: number): number => Math.min(BINS - 1, Math.floor((score * BINS) / (maxScore || 1) + 1e-9));
  const edge = (bin: number): number => roundPoints((maxScore * bin) / BINS);
  const counts = Array.from({ length: BINS }, (_, bin) => scores.filter((score) => binOf(score) === bin).length);
  const tallest = Math.max(1, ...counts);
  const bars = counts.map((count, bin) => {
    const height = Math.max(2, Math.round((count / tallest) * (BASELINE - MARGIN)));
    const left = MARGIN + bin * BIN_WIDTH;
    return (
      count > 0 && (
        <g key={bin}>
          <rect x={left + 2} y={BASELINE - height} width={BIN_WIDTH - 4} height={height} rx="2" />
          <text class="count" x={left + BIN_WIDTH / 2} y={BASELINE - height - 6}>
            {count}
          </text>
        </g>
      )
    );
  });
  const inWords = counts.map((count, bin) => `${edge(bin)} to ${edge(bin + 1)}: ${plural(count, 'student')}`);
  const right = MARGIN + BINS * BIN_WIDTH;
  return (
    <svg
      class="histogram"
      viewBox={`0 0 ${right + MARGIN} ${BASELINE + 24}`}
      role="img"
      aria-label={inWords.join('; ')}
    >
      {bars}
      <path d={`M${MARGIN} ${BASELINE}H${right}`} />
      {Array.from({ length: BINS + 1 }, (_, bin) => (
        <text key={bin} x={MARGIN + bin * BIN_WIDTH} y={BASELINE + 18}>
          {edge(bin)}
        </text>
      ))}
    </svg>
  );
}
