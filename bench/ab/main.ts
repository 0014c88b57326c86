import { type Scenario, simulate } from './simulate.js';

const EXPERIMENTS = 10_000;
const usual = { cases: 10, trials: 3, noise: 0.5 };

const SCENARIOS: Record<string, Scenario> = {
  'no gain, 10 cases × 3 trials': { ...usual, gain: 0 },
  'no gain on average, but ±0.5 by case': { ...usual, gain: 0, byCase: 0.5 },
  'no gain, 2 cases × 1 trial, whole points': { ...usual, gain: 0, cases: 2, trials: 1, whole: true },
  'gain of 0.5, 10 cases × 3 trials': { ...usual, gain: 0.5 },
  'gain of 0.5, 10 cases × 3 trials, whole points': { ...usual, gain: 0.5, whole: true },
  'gain of 0.5, 3 cases × 3 trials': { ...usual, gain: 0.5, cases: 3 },
};

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
console.log('| truth | verdict `better` | gate passed |\n|---|--:|--:|');
for (const [name, scenario] of Object.entries(SCENARIOS)) {
  const { better, gate } = simulate(scenario, EXPERIMENTS);
  console.log(`| ${name} | ${percent(better)} | ${percent(gate)} |`);
}
