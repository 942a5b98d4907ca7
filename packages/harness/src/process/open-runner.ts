import { mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { assetPath, BUILD } from '../core/assets.ts';
import { removeQuietly } from '../core/scratch.ts';
import { ExecaRunner } from './execa-runner.ts';
import { findFirstProgram, findProgram } from './find-program.ts';
import type { Runner } from './run.ts';
import { SupervisedRunner } from './supervised-runner.ts';

/** The best runner that this machine allows. Whatever it is running ends when this process does. */
export async function openRunner(cacheFolder: string): Promise<Runner> {
  const runner = await chooseRunner(cacheFolder);
  process.prependOnceListener('exit', () => runner.close());
  return runner;
}

async function chooseRunner(cacheFolder: string): Promise<Runner> {
  if (process.env.REEF_RUNNER === 'execa') return new ExecaRunner('REEF_RUNNER is "execa"');
  if (process.platform !== 'linux' && process.platform !== 'darwin') {
    return new ExecaRunner(`Reef's supervisor does not run on ${process.platform}`);
  }
  const binary = join(cacheFolder, `supervisor-${process.platform}-${process.arch}-${BUILD.id}`);
  if (findProgram(binary)) return new SupervisedRunner(binary);
  const compiler = findFirstProgram([process.env.CC, 'cc', 'gcc', 'clang']);
  if (compiler === undefined) return new ExecaRunner('No C compiler was found');
  mkdirSync(cacheFolder, { recursive: true });
  const draft = `${binary}.${process.pid}`;
  const { failed, stderr } = await execa(compiler, ['-O1', '-o', draft, assetPath('supervisor.c')], { reject: false });
  if (failed || !findProgram(draft)) {
    removeQuietly(draft);
    return new ExecaRunner(
      `${compiler} could not build a supervisor that runs (${stderr.split('\n')[0] || 'no message'})`,
    );
  }
  renameSync(draft, binary);
  return new SupervisedRunner(binary);
}
