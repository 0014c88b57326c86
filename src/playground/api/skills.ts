import * as z from 'zod';
import { ActivatorError } from '../../base/errors.js';
import { VERSION } from '../../base/version.js';
import { bearingOf, markerOf } from '../../routing/marks.js';
import { StoreRouter } from '../../routing/router.js';
import { draftsSchema } from '../drafts.js';
import { endpoint } from './endpoint.js';

const CLOSEST = 6;
const EXAMPLES = 4;
const EXAMPLE_LENGTH = 70;
/** Marking a long paste would cost more than routing it, so only its start is marked. */
const MARKED_LENGTH = 20_000;

export const overview = endpoint(z.object({}), async (_, workbench) => {
  const { revision, collection, saved } = await workbench.refresh();
  const { profile, threshold } = workbench.settings;
  const short = (message: string): boolean => message.length <= EXAMPLE_LENGTH;
  const labelled = saved.cases.filter(({ expect }) => expect.length > 0).map(({ message }) => message);
  const described = collection.skills.flatMap(({ lists }) => lists.use_cases.map(({ text }) => text));
  const messages = (labelled.filter(short).length >= EXAMPLES ? labelled : described).filter(short);
  return {
    revision,
    version: VERSION,
    profile,
    threshold,
    skills: [...collection.names.values()],
    folders: collection.folders.map((folder) => workbench.shown(folder)),
    casesFile: workbench.shown(workbench.casesFile),
    examples: messages.filter((_, at) => at % Math.ceil(messages.length / EXAMPLES) === 0),
    errors: collection.store
      .diagnostics()
      .filter(({ severity }) => severity === 'error')
      .map(({ path, line, message }) => `${workbench.shown(path)}${line ? `:${line}` : ''}: ${message}`),
  };
});

export const rank = endpoint(
  z.object({ message: z.string(), drafts: draftsSchema, also: z.string().optional() }),
  async ({ message, drafts, also }, workbench) => {
    const { collection } = await workbench.snapshot();
    const wanted = { most: CLOSEST, also: also === undefined ? undefined : collection.numberOf(also) };
    const standings = new StoreRouter(collection.preview(drafts), workbench.settings).explainClosest(message, wanted);
    const mark = markerOf(message.slice(0, MARKED_LENGTH));
    const rows = standings.map((standing) => ({
      ...standing,
      name: collection.nameOf(standing.path),
      matches: standing.matches.map((match) => ({ ...match, bearing: bearingOf(match) })),
      marks: mark(standing.matches),
    }));
    return { message, rows };
  },
);

/** A skill's settings as saved. */
export const skill = endpoint(z.object({ name: z.string() }), async ({ name }, workbench) => {
  const { collection } = await workbench.snapshot();
  const found = collection.skill(name);
  const { description, priority, threshold, manual, lists } = found;
  return {
    ...{ name, description, priority, threshold, manual, lists },
    folder: workbench.shown(found.path),
    unsaveable: collection.whyUnsaveable(found),
    /** The keys that an activator.yaml sets, which no edit of the index can change. */
    overridden: Object.keys(collection.overrides(found)),
  };
});

/** Refuses drafts that an index could not hold. */
export const checkDrafts = endpoint(z.object({ drafts: draftsSchema }), async ({ drafts }, workbench) => {
  (await workbench.snapshot()).collection.preview(drafts);
  return {};
});

export const saveDrafts = endpoint(z.object({ drafts: draftsSchema }), async ({ drafts }, workbench) => {
  if (Object.keys(drafts).length === 0) throw new ActivatorError('usage', 'There is no change to save.');
  const files = await workbench.write(({ collection }) => collection.save(drafts));
  return { files: files.map((file) => workbench.shown(file)) };
});
