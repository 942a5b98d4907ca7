import { assetPath } from '@reef/core/assets';
import { isInside, realPath } from '@reef/core/paths';
import type { Confinement } from '@reef/runner/confinement';
import type { ConfinedTool } from '@reef/runner/run-tool';
import { isSourceLike } from '../source-file.ts';
import { SYSTEM_PATHS } from './toolchain-paths.ts';
import { treesWithout } from './trees.ts';

const HEADER = /\.(h|hh|hpp|hxx|inc|inl|ipp|tcc|pypy)$/i;
/** A path outside the work folder, other than a standard stream's, or a call that needs more than files. */
const REACHES_OUT =
  /["'`](\/(?!dev\/|["'`\s/*])|\.\.\/|~\/)|\b(socket|kill|ptrace|chmod|symlink|getenv|environ|tmpfile|tmpnam|shm_open|multiprocessing)\b/i;

/** What a source that is to be confined may read, besides the system and its toolchain. */
export interface Sandbox {
  /** The program that confines others. */
  supervisor: string;
  /** Builds that may read different things are kept apart under this name. */
  name: string;
  trees: string[];
  /** Of these folders it may only read the sources that it includes or imports. */
  sourceFolders: string[];
  /** Left out of any tree that holds them, such as the home folder. */
  hidden: string[];
}

/** What one confined program, and the tools that build it, may read. */
export class Access {
  private readonly supervisor: string;
  private readonly trees: string[];
  private readonly sourceFolders: string[];
  private readonly mainFile: string;

  constructor({ supervisor, trees, sourceFolders, hidden }: Sandbox, toolchainPaths: string[], mainFile: string) {
    this.supervisor = supervisor;
    this.trees = treesWithout([...SYSTEM_PATHS, assetPath(), ...toolchainPaths, ...trees], hidden);
    this.sourceFolders = sourceFolders.map(realPath);
    this.mainFile = realPath(mainFile);
  }

  /** Reef reads includes and imports itself too, and must not hand over what the kernel would deny. */
  readonly mayRead = (path: string): boolean => {
    const real = realPath(path);
    if (real === this.mainFile || this.trees.some((tree) => isInside(tree, real))) return true;
    return (isSourceLike(real) || HEADER.test(real)) && this.sourceFolders.some((folder) => isInside(folder, real));
  };

  /** `sources` are the files that it names, of which it only gets those that it may read. `own` are Reef's. */
  confinement(sources: string[], own: string[], text = ''): Confinement {
    const isInTree = (path: string) => this.trees.some((tree) => isInside(tree, realPath(path)));
    const files = [this.mainFile, ...sources].filter((path) => this.mayRead(path) && !isInTree(path));
    return {
      reads: [...new Set([...this.trees, ...files, ...own])],
      lists: this.sourceFolders,
      writes: ['/dev/null'],
      reachesOut: REACHES_OUT.test(text),
    };
  }

  tool(sources: string[], own: string[]): ConfinedTool {
    return { supervisor: this.supervisor, confinement: this.confinement(sources, own) };
  }
}
