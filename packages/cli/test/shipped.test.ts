// Every solver's build, called in this process, which is quick. `npm start` judges them in real ones, and CI runs both.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Context } from '@reef/core/context';
import { Builder } from '@reef/languages/builder';
import { Workspaces } from '@reef/problem/workspace';
import { loadModule } from '@reef/runner/load-module';
import { CHECKOUT, environment, read } from '@reef/test-support';
import { expect, test } from 'vitest';

const context = new Context(CHECKOUT, environment());
const builder = new Builder(await new Workspaces(context).open(undefined), false);
const SOLVERS = ['21609', '19237', '16236', '17143', '20058', '21610'].flatMap((id) =>
  readdirSync(join(CHECKOUT, 'problems', id, 'solvers')).flatMap((name) => (name.endsWith('.ts') ? [[id, name]] : [])),
);

test.each(SOLVERS)('%s %s does as expected on the stored cases', async (id, name) => {
  const { modulePath } = await builder.build({ path: join(CHECKOUT, 'problems', id, 'solvers', name) });
  const { solve } = await loadModule(modulePath);
  const cases = join(CHECKOUT, 'problems', id, 'cases');
  const inputs = readdirSync(cases).filter((file) => file.endsWith('.in'));
  const failed = inputs.filter((file) => solve(read(cases, file)) !== read(cases, file.replace(/in$/, 'out')));
  expect([inputs.length > 0, failed.length > 0], String(failed)).toEqual([true, name.startsWith('wrong-')]);
});
