import { stateOf } from '@reef/core/cache/file-state';
import type { Context } from '@reef/core/context';
import { ReefError } from '@reef/core/errors';
import { hashOf } from '@reef/core/hash';
import { isFile, isFolder } from '@reef/core/paths';
import { findProgram } from '@reef/runner/find-program';
import type { Program } from './program.ts';
import { Access, type Sandbox } from './sandbox/access.ts';
import { installationOf } from './sandbox/toolchain-paths.ts';

const WORD = /(?:'[^']*'|"[^"$`]*"|[^\s'"|&;<>()$`*?~\\])+/g;
const WINDOWS_WORD = /(?:"[^"]*"|[^\s"])+/g;

/**
 * The program for `--command`. Plain words are started directly, in a scratch folder like any solver, so words that
 * name files here are made absolute. A command with pipes, variables and the like goes to the shell, in this folder.
 */
export function commandProgram(context: Context, command: string): Program {
  const pattern = process.platform === 'win32' ? WINDOWS_WORD : WORD;
  if (/[^ \t]/.test(command.replace(pattern, '')) || /^\s*\w+=/.test(command)) {
    const argv = ['/bin/sh', '-c', 'cd "$0" && eval "$1"', context.cwd, command];
    return { argv: () => argv, confinement: undefined, identity: command, dependencies: [], watched: [] };
  }
  const [name = '', ...args] = (command.match(pattern) ?? []).map((word) =>
    word.replace(/'([^']*)'|"([^"]*)"/g, '$1$2'),
  );
  const program = findProgram(context, name);
  if (program === undefined)
    throw new ReefError(`--command starts with "${name}", which is not a program that can be run here.`);
  const isPath = (word: string) =>
    isFile(context.resolve(word)) || (/[./\\]/.test(word) && isFolder(context.resolve(word)));
  const argv = [program, ...args.map((word) => (isPath(word) ? context.resolve(word) : word))];
  const dependencies = argv.filter((word, at) => (at > 0 || /[\\/]/.test(name)) && isFile(context.resolve(word)));
  return {
    argv: () => argv,
    confinement: undefined,
    identity: hashOf(command, stateOf(dependencies)),
    dependencies,
    watched: dependencies,
  };
}

/** The same, confined to its own program and to the files that it names. */
export function confinedCommand(context: Context, command: string, sandbox: Sandbox): Program {
  const program = commandProgram(context, command);
  const [tool] = program.argv({ memoryMb: 0, stackMb: 0 });
  const access = new Access(sandbox, installationOf(context, tool), tool);
  return { ...program, confinement: { ...access.confinement([], program.dependencies), reachesOut: true } };
}
