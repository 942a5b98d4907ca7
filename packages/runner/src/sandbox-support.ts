import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Cache } from '@reef/core/cache/cache';
import type { Context } from '@reef/core/context';
import { findSupervisor } from './open-runner.ts';

/** The first versions of Landlock that hold truncation and signals. */
const ABI = { truncation: 3, signals: 6 };

/** How far this system can confine a program. */
export interface SandboxSupport {
  /** The program that confines others. Absent if nothing can be held. */
  supervisor?: string;
  /** Whether all that the manual lists is held. */
  isWhole: boolean;
  /** A sentence that says what is not held, and why. */
  detail: string;
}

export async function findSandboxSupport(context: Context, cache: Cache): Promise<SandboxSupport> {
  if (process.platform !== 'linux') return unsupported('That needs Linux');
  const supervisor = await findSupervisor(context, cache);
  if (!('path' in supervisor)) return unsupported(supervisor.reason);
  const { stdout } = await context.own(promisify(execFile)(supervisor.path, ['--abi']));
  return supportAt(Number(stdout), supervisor.path);
}

export function supportAt(abi: number, supervisor: string): SandboxSupport {
  if (!(abi >= 1)) return unsupported('That needs Landlock, which Linux has from 5.13, on x64 or arm64');
  const open = [
    ...(abi < ABI.truncation ? ['empty any file that you can write'] : []),
    ...(abi < ABI.signals ? ['send signals to your other processes'] : []),
  ];
  const detail =
    open.length === 0
      ? `Files, sockets, signals and tracing are all held (Landlock ABI ${abi}).`
      : `This kernel has Landlock ABI ${abi}, so a confined program can still ${open.join(', and ')}. Linux 6.12 prevents that too.`;
  return { supervisor, isWhole: open.length === 0, detail };
}

function unsupported(reason: string): SandboxSupport {
  const detail = `Reef cannot confine programs here, so they can use your files, your network and your processes. ${reason}.`;
  return { isWhole: false, detail };
}
