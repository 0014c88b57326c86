import * as z from 'zod';
import { CLOSE, contestsOf, overlapOf, probesOf } from '../../routing/eval/overlap.js';
import { saveCase } from '../../routing/eval/save-case.js';
import { checkMessage } from '../../routing/options.js';
import { StoreRouter } from '../../routing/router.js';
import { draftsSchema } from '../drafts.js';
import { mapInSlices } from '../effort.js';
import { endpoint } from './endpoint.js';

/** Every saved case, as it would fare with the drafts. */
export const cases = endpoint(z.object({ drafts: draftsSchema }), async ({ drafts }, workbench, effort) => {
  const { collection, saved } = await workbench.snapshot();
  const preview = collection.preview(drafts);
  const before = await saved.baseline(effort);
  const after =
    preview === collection.store ? before : await saved.judge(new StoreRouter(preview, workbench.settings), effort);
  const rows = saved.cases.map(({ id, message, expect, reject, none, file }, at) => {
    const { pass, skills, problems } = after[at] as (typeof after)[number];
    const change = pass === before[at]?.pass ? undefined : pass ? ('mended' as const) : ('broken' as const);
    return { id, message, expect, reject, none, file: workbench.shown(file), pass, skills, problems, change };
  });
  return { rows, problems: saved.problems };
});

const label = z.union([
  z.strictObject({ expect: z.string() }),
  z.strictObject({ reject: z.string() }),
  z.strictObject({ none: z.literal(true) }),
]);

export const addCase = endpoint(
  z.object({ message: z.string().regex(/\S/, 'type a message first'), label }),
  ({ message, label }, workbench) =>
    workbench.write(({ collection }) => {
      const named =
        'none' in label
          ? label
          : 'expect' in label
            ? { expect: collection.nameInCases(label.expect) }
            : { reject: collection.nameInCases(label.reject) };
      return saveCase(workbench.casesFile, checkMessage(message), named);
    }),
);

export const overlap = endpoint(z.object({ drafts: draftsSchema }), async ({ drafts }, workbench, effort) => {
  const { collection, saved } = await workbench.snapshot();
  const ranker = new StoreRouter(collection.preview(drafts), { ...workbench.settings, threshold: CLOSE });
  const probes = probesOf(ranker.skills, saved.cases);
  const contests = await mapInSlices(probes, (probe) => contestsOf(probe, ranker), effort);
  const named = contests
    .flat()
    .map((each) => ({ ...each, owner: collection.nameOf(each.owner), rival: collection.nameOf(each.rival) }));
  return { ...overlapOf(named), probes: probes.length };
});
