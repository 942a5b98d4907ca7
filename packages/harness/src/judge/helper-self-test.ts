import { statSync } from 'node:fs';
import { join } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { writeScratchFile } from '@reef/core/scratch';
import type { Helper, Problem } from '@reef/problem/problem';
import type { HelperRole } from '@reef/problem/settings';
import { succeeded } from '@reef/runner/run';
import type { BuiltHelper } from './helper-protocol.ts';
import { isPartial } from './helper-protocol.ts';
import { HELPER_LIMITS } from './limits.ts';
import { amongOwnFiles } from './own-files.ts';
import type { Session } from './session.ts';

const JUNK = ['', '\u0001 no such input \u0002\n'];

/** Builds a checker, an interactor or a validator, and makes sure that it can reject. */
export async function buildHelper(
  session: Session,
  problem: Problem,
  helper: Helper,
  role: HelperRole,
): Promise<BuiltHelper> {
  const program = await session.buildPart(problem, helper, {
    role: helper.protocol === 'function' ? 'checker' : 'helper',
  });
  const built = {
    ...helper,
    program: helper.protocol === 'kattis' ? amongOwnFiles(program, helper) : program,
    name: session.context.show(helper.path),
  };
  await requireWorkingHelper(session, built, role);
  return built;
}

/**
 * Under testlib's protocol a program accepts by ending with 0, as one does that only defines a function, or is empty.
 * So it is first given what none that works could accept: files that are not there or, for a validator, junk.
 */
function requireWorkingHelper({ runner, context }: Session, helper: BuiltHelper, role: HelperRole): Promise<void> {
  if (helper.protocol !== 'testlib') return Promise.resolve();
  return context.scratch.borrow(async (runFolder) => {
    const [stdinPath, stdoutPath] = [join(runFolder, 'junk'), join(runFolder, 'control-output')];
    const absent =
      role === 'validator' ? [] : ['input', 'output', 'answer'].map((name) => join(runFolder, 'absent', name));
    for (const text of role === 'validator' ? JUNK : ['']) {
      writeScratchFile(stdinPath, text);
      const limits = { ...HELPER_LIMITS, timeMs: 1500, memoryMb: 512, outputMb: 1 };
      const run = await runner.run({
        program: helper.program,
        args: [...absent, ...helper.args],
        limits,
        stdinPath,
        stdoutPath,
      });
      if (!succeeded(run) || isPartial(run) || (role === 'interactor' && statSync(stdoutPath).size > 0)) return;
    }
    const how = role === 'validator' ? 'read standard input' : 'read the files that its arguments name';
    throw new ReefError(
      `${helper.name} accepts anything, even ${role === 'validator' ? 'junk' : 'files that do not exist'}. If it only defines a function, call that: a ${role} must ${how}, and end with a code other than 0 to reject.`,
    );
  });
}
