import { basename } from 'node:path';
import { CompileError } from '@reef/languages/program';
import type { Edit } from '../edits/edit.ts';
import type { MutantBuilder } from '../edits/mutant-builder.ts';
import { type Site, sitesOf } from '../edits/sites.ts';
import { siteOf, switchedSource } from '../edits/switched-source.ts';
import type { ParsedSource } from '../edits/syntax.ts';
import type { BuiltSolver } from '../judge/built-solver.ts';
import type { Choice } from './edit-runner.ts';

/** A Java method holds 64 kB of code at most. */
const MOST_EDITS = { java: 600, script: 3000, c: 2000, cpp: 1200, python: Number.POSITIVE_INFINITY };
const MOST_BUILDS = 6;

/** One program that can run as the source, or as the source with any one of some edits. */
export interface EditProgram {
  built: BuiltSolver;
  choices: Map<Edit, Choice>;
}

/** Builds a source's edits into few programs. */
export class EditPrograms {
  private readonly source: ParsedSource;
  private readonly builder: MutantBuilder;
  private readonly sites: Site[];

  constructor(source: ParsedSource, builder: MutantBuilder) {
    this.source = source;
    this.builder = builder;
    this.sites = source.kind === 'python' ? [] : sitesOf(source);
  }

  get capacity(): number {
    return MOST_EDITS[this.source.kind];
  }

  /** The lines whose running a trace can see. In Python that is every line. */
  isTraced(edit: Edit): boolean {
    return this.source.kind === 'python' || siteOf(this.sites, edit) !== undefined;
  }

  /** The line that a trace names when the edited code runs. */
  tracedLineOf(edit: Edit): number {
    if (this.source.kind !== 'python') return siteOf(this.sites, edit)?.line ?? edit.line;
    let node = this.source.tree.resolveInner(
      Math.max(edit.from, this.source.lineAt(edit.line).from + edit.before.search(/\S/)),
      1,
    );
    while (node.parent && !/Statement$|Definition$/.test(node.name)) node = node.parent;
    return /^(If|Try)Statement$/.test(node.name) ? edit.line : this.source.lineOf(node.from);
  }

  /** `broken` are the edits that do not compile. Any other that the program lacks needs a build of its own. */
  async build(wanted: Edit[], stopped: () => boolean): Promise<{ program?: EditProgram; broken: Set<Edit> }> {
    const broken = new Set<Edit>();
    if (this.source.kind === 'python') return { program: await this.buildPython(wanted), broken };
    let edits = wanted;
    for (let attempt = 0; attempt < MOST_BUILDS && !stopped(); attempt++) {
      const switched = switchedSource(this.source, this.sites, edits);
      if (switched === undefined) break;
      const built = await this.builder.buildOrSayWhy(switched.text);
      if (!(built instanceof CompileError))
        return {
          program: { built, choices: new Map(switched.edits.map((edit, at) => [edit, { number: at + 1 }])) },
          broken,
        };
      const blamed = linesIn(built.message, basename(this.builder.path)).flatMap((line) => switched.editAt(line) ?? []);
      for (const edit of blamed) broken.add(edit);
      // Java finds a variable with no value where it is read, and not in the edit that took the value away.
      const safer = edits.filter((edit) => (blamed.length > 0 ? !broken.has(edit) : !this.changesTarget(edit)));
      if (edits.length === 0) break;
      const isLastChance = attempt >= MOST_BUILDS - 2;
      if (safer.length < edits.length) edits = safer;
      // With no edit at all, the program can still trace.
      else edits = isLastChance ? [] : edits.slice(0, Math.floor(edits.length / 2));
    }
    return { broken };
  }

  private changesTarget(edit: Edit): boolean {
    const site = siteOf(this.sites, edit);
    return site?.kind === 'statement' && edit.from === site.from;
  }

  private async buildPython(edits: Edit[]): Promise<EditProgram | undefined> {
    const built = await this.builder.build(this.source.text);
    if (built === undefined) return undefined;
    const { program } = built;
    const env = { REEF_EDITS: '1' };
    const serve = async () => {
      const server = await program.serve?.();
      return server && { ...server, env: { ...server.env, ...env } };
    };
    return {
      built: { ...built, program: { ...program, env: { ...program.env, ...env }, serve } },
      choices: new Map(edits.map((edit) => [edit, { number: edit.line, text: edit.after }])),
    };
  }
}

/** The lines of the file that a compiler has an error for. */
export function linesIn(said: string, fileName: string): number[] {
  return said
    .split('\n')
    .filter((line) => line.includes(`${fileName}:`) && !/\b(warning|note):/.test(line))
    .flatMap((line) => /^:(\d+)/.exec(line.slice(line.indexOf(`${fileName}:`) + fileName.length))?.[1] ?? [])
    .map(Number);
}
