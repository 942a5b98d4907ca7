import { readFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { ReefError } from '../../core/errors.ts';
import { hashOf } from '../../core/hash.ts';
import { scratchFolder, writeScratchFile } from '../../core/scratch.ts';
import { HELPER_LIMITS } from '../../judge/limits.ts';
import { Oracle } from '../../judge/oracle.ts';
import type { Session } from '../../judge/session.ts';
import { findStoredCases } from '../../problem/cases.ts';
import { cleanBytes, readCleanBytes } from '../../problem/clean-text.ts';
import type { Problem } from '../../problem/problem.ts';
import { storeCase } from '../../problem/store-case.ts';
import { describeEnding, succeeded } from '../../process/run.ts';
import type { Imported, Item } from './imported.ts';
import type { Ledger } from './ledger.ts';

/** Stores an import's cases, running programs for the inputs and the answers that it lacks. Returns how many. */
export async function importCases(
  openSession: () => Promise<Session>,
  problem: Problem,
  ledger: Ledger,
  { items, skipped }: Imported,
): Promise<number> {
  const fingerprint = (input: Buffer, answer?: Buffer) => hashOf(input, answer ?? 'none');
  let stored: Set<string> | undefined;
  let oracle: Promise<Oracle> | undefined;
  let added = 0;
  const answerFor = async (name: string, input: Buffer) => {
    try {
      oracle ??= openSession().then((session) => Oracle.open(session, problem));
      return await (await oracle).answer(input);
    } catch (error) {
      if (!(error instanceof ReefError)) throw error;
      skipped.push(`an answer for ${name}, which stays UNCHECKED: ${error.message.split('\n')[0]}`);
      return undefined;
    }
  };
  for (const item of items) {
    if (item.kind !== 'case' && item.kind !== 'printed-case') continue;
    const [content, given] = [(item.kind === 'case' ? item.input : item.program)(), item.answer?.()];
    await ledger.once(hashOf(item.kind, item.name, content, given ?? ''), async () => {
      const input = item.kind === 'case' ? content : await printedBy(await openSession(), problem, item, skipped);
      if (input === undefined) return false;
      const answer = given ?? (problem.interactor ? undefined : await answerFor(item.name, cleanBytes(input)));
      stored ??= new Set(
        findStoredCases(problem.folder).cases.map(({ inputPath, answerPath }) =>
          fingerprint(readCleanBytes(inputPath), answerPath ? readCleanBytes(answerPath) : undefined),
        ),
      );
      if (stored.has(fingerprint(cleanBytes(input), answer && cleanBytes(answer)))) return true;
      storeCase(problem.folder, { name: item.name, input, answer });
      added++;
      return true;
    });
  }
  return added;
}

async function printedBy(
  session: Session,
  problem: Problem,
  item: Extract<Item, { kind: 'printed-case' }>,
  skipped: string[],
): Promise<Buffer | undefined> {
  const folder = scratchFolder();
  const [path, stdoutPath] = [join(folder, item.fileName), join(folder, 'output')];
  writeScratchFile(path, item.program());
  try {
    const program = await session.buildPart(problem, path, { role: 'helper' });
    // testlib's generators want a seed even when they use none.
    const run = await session.runner.run({
      program,
      args: ['0'],
      limits: HELPER_LIMITS,
      stdinPath: devNull,
      stdoutPath,
    });
    if (succeeded(run)) return readFileSync(stdoutPath);
    skipped.push(`${item.fileName}, which ${describeEnding(run, HELPER_LIMITS)}`);
  } catch (error) {
    if (!(error instanceof ReefError)) throw error;
    skipped.push(`${item.fileName}: ${error.message.replaceAll(`${folder}/`, '').split('\n').slice(0, 2).join(' ')}`);
  }
  return undefined;
}
