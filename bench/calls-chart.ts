// Draws the results of bench:calls: tsx bench/calls-chart.ts RESULTS.json... > CHART.svg
import { readFileSync } from 'node:fs';
import type { Results } from './calls/results.ts';

const [WIDTH, LEFT, RIGHT, TOP, ROW, BAR] = [760, 290, 110, 58, 46, 15];
const COLOURS = { tenon: '#1f6feb', peer: '#9aa4af' };

const runs: Results[] = process.argv.slice(2).map((file) => JSON.parse(new TextDecoder().decode(readFileSync(file))));
const [first] = runs;
if (!first) throw new Error('Name a file that bench:calls wrote with --json.');
const rows = runs.flatMap((run) => run.rows);
const scale = (WIDTH - LEFT - RIGHT) / Math.max(1, ...rows.map((row) => row.ratio));
const height = TOP + rows.length * ROW;

function label(x: number, y: number, text: string, attributes = ''): string {
  const escaped = text.replace(/[<&]/g, (character) => `&#${character.charCodeAt(0)};`);
  return `<text x="${x}" y="${y}" ${attributes}>${escaped}</text>`;
}

function bar(y: number, ratio: number, colour: string, text: string): string {
  const width = Math.round(ratio * scale);
  return `<rect x="${LEFT}" y="${y}" width="${width}" height="${BAR}" fill="${colour}"/>${label(LEFT + width + 6, y + 12, text)}`;
}

console.log(
  [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" font-family="sans-serif" font-size="13" fill="#1f2328" role="img">`,
    '<title>Speed of Tenon as a multiple of that of llama-server</title>',
    `<rect width="${WIDTH}" height="${height}" fill="#fff"/>`,
    label(16, 22, 'Speed beside llama-server (longer is faster)', 'font-size="15" font-weight="bold"'),
    label(16, 40, `${first.cpu}, ${first.threads} threads`, 'fill="#59636e"'),
    ...rows.flatMap(({ title, ratio }, index) => {
      const y = TOP + index * ROW;
      return [
        label(LEFT - 10, y + BAR + 5, title, 'text-anchor="end"'),
        bar(y, ratio, COLOURS.tenon, `Tenon ${ratio.toFixed(2)}×`),
        bar(y + BAR + 2, 1, COLOURS.peer, 'llama-server'),
      ];
    }),
    '</svg>',
  ].join('\n'),
);
