import type { Cache } from '@reef/core/cache/cache';
import type { Context } from '@reef/core/context';
import type { Language } from './languages.ts';

/** The languages and caches that programs are built with. */
export interface BuildSettings {
  context: Context;
  root?: string;
  /** Where relative paths in a language's settings start from. */
  configFolder: string;
  languages: Language[];
  cache: Cache;
  /** For what every workspace can use. */
  sharedCache: Cache;
}
