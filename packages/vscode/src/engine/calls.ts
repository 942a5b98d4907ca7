// What the editor can ask of the engine's process. Options, events and results all travel as JSON.
import { decodeText } from '@reef/core/decode-text';
import { ReefError } from '@reef/core/errors';
import { DEFAULTS } from '@reef/harness/defaults';
import type { Engine } from '@reef/harness/engine';
import type { ReefEvent } from '@reef/harness/events';
import type { TargetOptions } from '@reef/harness/operations/explain';
import type { TestCall } from '@reef/harness/operations/test';
import type { BenchOptions, ListOptions, ProfileOptions } from '@reef/harness/options';
import { replayHtml, reportHtml } from '@reef/report/html';
import type { ImportResult } from '@reef/results/import-document';
import { noResults } from '@reef/results/read-results';

export type EngineEvent = ReefEvent | { type: 'listening'; port: number } | { type: 'received'; problem: ImportResult };

/** What the engine's process adds to the options of each call. */
export interface Given {
  engine: Engine;
  signal: AbortSignal;
  onEvent(event: EngineEvent): void;
  /** It lasts as long as the process. */
  outputFolder: string;
}

export const CALLS = {
  outline: ({ engine, signal }: Given, options: ListOptions) => engine.outline({ ...options, signal }),
  test: ({ engine, ...given }: Given, options: TestCall) => engine.test({ ...options, ...given, previews: false }),
  findCounterexample: ({ engine, ...given }: Given, options: TargetOptions) =>
    engine.findCounterexample({ ...options, ...given }),
  explain: ({ engine, ...given }: Given, options: TargetOptions) => engine.explain({ ...options, ...given }),
  profile: ({ engine, ...given }: Given, options: ProfileOptions) => engine.profile({ ...options, ...given }),

  addEmptyCase({ engine, signal }: Given, { problem }: { problem: string }) {
    const readCase = async () => ({ input: Buffer.alloc(0), inputName: 'the input', answer: Buffer.alloc(0) });
    return engine.addCase({ problem, validate: false, readCase, signal });
  },

  listen: ({ engine, signal, onEvent }: Given, options: { port: number; language: string }) =>
    engine.listen({
      ...options,
      signal,
      onEvent,
      onListening: (port) => onEvent({ type: 'listening', port }),
      onImported: (problem) => onEvent({ type: 'received', problem }),
    }),

  async benchPage({ engine, ...given }: Given, options: BenchOptions) {
    return reportHtml({ ...noResults(), benches: [await engine.bench({ ...options, ...given })] });
  },

  async replayPage({ engine, ...given }: Given, options: { problem: string; solvers: string[]; case: string }) {
    const readInput = () => Promise.reject(new ReefError('The editor replays only stored cases.'));
    return replayHtml(await engine.replay({ ...options, ...given, readInput, maxFrames: DEFAULTS.maxFrames }));
  },

  async bundle({ engine, ...given }: Given, options: { problem: string; solver: string }) {
    const { code, ...facts } = await engine.bundle({ ...options, ...given });
    return { ...facts, code: typeof code === 'string' ? code : await decodeText(code) };
  },
};

export type CallName = keyof typeof CALLS;
export type OptionsOf<Name extends CallName> = Parameters<(typeof CALLS)[Name]>[1];
export type ResultOf<Name extends CallName> = Awaited<ReturnType<(typeof CALLS)[Name]>>;

export type Request = { id: number } & ({ name: CallName; cwd: string; options: unknown } | { abort: true });
export type Reply = { id: number } & (
  | { event: EngineEvent }
  | { result: unknown }
  | { error: string; isAbort: boolean }
);
