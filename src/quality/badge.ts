import { makeBadge } from 'badge-maker';
import { gradeOf } from './composite.js';
import type { Grade } from './types.js';

const COLOURS: Record<Grade, string> = {
  S: 'brightgreen',
  A: 'green',
  B: 'yellowgreen',
  C: 'yellow',
  D: 'orange',
  E: 'red',
  F: 'red',
};

/** The same badge as an SVG, and as the address of a shields.io image. */
export function badgeOf(label: string, score: number): { message: string; svg: string; url: string } {
  const grade = gradeOf(score);
  const message = `${score.toFixed(1)} ${grade}`;
  const color = COLOURS[grade];
  const url = `https://img.shields.io/badge/${[label, message, color].map(encodeURIComponent).join('-')}`;
  return { message, svg: makeBadge({ label, message, color }), url };
}
