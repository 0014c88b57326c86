import { dot, type Vector } from '../../models/embedding/vector.js';
import type { Scale } from './types.js';

/**
 * Requests, each with the skill that it needs. One model's cosines run from 0 to 0.6 and another's from 0.7 to 0.9;
 * these pairs put them on one scale, so that the same weights serve every model. They decide no match themselves.
 */
export const PROBES: [request: string, skill: string][] = [
  [
    'the build keeps failing on the server but passes on my laptop',
    'ci repair: Diagnoses failing continuous integration pipelines and flaky builds.',
  ],
  ['turn these figures into a bar graph for the board', 'charts: Draws charts and plots from tables of data.'],
  ['what should I cook with leeks and potatoes', 'recipes: Suggests meals and recipes from the ingredients at hand.'],
  [
    'check this lease for clauses that could hurt us',
    'contract review: Reviews legal agreements and flags risky terms.',
  ],
  ['users get logged out when their token expires', 'authentication: Implements login, sessions and token refresh.'],
  ['put this letter into German', 'translation: Translates documents between languages, keeping their tone.'],
  ['trim the clip and add subtitles', 'video editing: Cuts, joins and captions video files.'],
  ['how much tax do I owe on my freelance income', 'tax returns: Prepares income tax filings and finds deductions.'],
  ['the network overfits after three epochs', 'model training: Trains and tunes machine learning models.'],
  ['plan four days in Lisbon with two children', 'travel planner: Plans trips, with itineraries, flights and hotels.'],
  ['I committed to the wrong branch and need to undo it', 'git recovery: Repairs git history, commits and branches.'],
  [
    'write a job posting and questions for the candidates',
    'hiring: Helps with recruiting, job descriptions and interviews.',
  ],
  ['the sidebar overlaps the text on a phone', 'responsive layout: Fixes CSS layouts for small and large screens.'],
  [
    'find recent papers on gene editing and cite them',
    'literature review: Searches scientific publications and formats references.',
  ],
  [
    'give me a schedule to get ready for a half marathon',
    'fitness coach: Designs running and strength training plans.',
  ],
  ['which chords go with this melody', 'songwriting: Composes music, with harmony, melody and lyrics.'],
];

/** `vectors` holds a unit vector for each text of `PROBES.flat()`. */
export function scaleOf(vectors: Vector[]): Scale {
  const scale = { unrelated: 0, related: 0 };
  const { length } = PROBES;
  for (let request = 0; request < length; request++) {
    for (let skill = 0; skill < length; skill++) {
      const cosine = dot(vectors[2 * request] as Vector, vectors[2 * skill + 1] as Vector);
      if (request === skill) scale.related += cosine / length;
      else scale.unrelated += cosine / length / (length - 1);
    }
  }
  return scale;
}

/** Whether cosines on this scale tell anything. */
export const separates = ({ unrelated, related }: Scale): boolean => related - unrelated > 0.005;
