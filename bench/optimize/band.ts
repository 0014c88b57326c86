// How often the ratchet keeps an edit, by its true gain and the judge's noise. Run: npx tsx bench/optimize/band.ts
import { keptShare, NOISE, type Scenario } from './simulation.js';

const GAINS = [0, 3, 5, 8];

console.log(`| noise | spread | ${GAINS.map((gain) => `gain ${gain}: fixed / widened`).join(' | ')} |`);
for (const noise of Object.keys(NOISE) as Scenario['noise'][]) {
  for (const spread of [1, 1.5, 2]) {
    const percent = (gain: number, widen: boolean) =>
      `${(100 * keptShare({ noise, spread, gain, widen, trials: 20_000 })).toFixed(1)}%`;
    const cells = GAINS.map((gain) => `${percent(gain, false)} / ${percent(gain, true)}`);
    console.log(`| ${noise} | ${spread} | ${cells.join(' | ')} |`);
  }
}
