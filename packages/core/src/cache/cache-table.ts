import { randomUUID } from 'node:crypto';
import { appendFileSync, closeSync, fstatSync, mkdirSync, openSync, readdirSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { quietly } from '../errors.ts';
import { hashOf } from '../hash.ts';
import { readRange } from '../read-file.ts';
import { removeQuietly } from '../scratch.ts';
import type { CacheUsage } from './cache-usage.ts';

/** A record starts with its key, the hash of its key and value, and the value's length. */
const HEADER = /^(\w{32}) (\w{32}) (\d{12})\n$/;
const LENGTH_DIGITS = 12;
const HEADER_BYTES = 32 + 1 + 32 + 1 + LENGTH_DIGITS + 1;
/** The place of each record is held in memory. */
const MOST_RECORDS = 50_000;
/** Room is asked for in steps, so that a tiny record needs no bookkeeping of its own. */
const RESERVED_BYTES = 16 * 1024;

interface Place {
  path: string;
  start: number;
  length: number;
  seal: string;
}

/**
 * Many values in one entry of a cache, each under a `hashOf`. Every writer appends to a file of its own, so two at once
 * cannot mix their records, and a killed one loses only its last. A value stays on disk until it is asked for.
 *
 * Any value may be missing, so nothing here throws: a table that is full or cannot be written just takes no more.
 */
export class CacheTable {
  private readonly folder: string;
  private readonly usage: CacheUsage;
  private readonly ownPath: string;
  private readonly places = new Map<string, Place>();
  private bytes = 0;
  private ownBytes = 0;
  private reservedBytes = 0;
  private isWritable = true;

  /** With `isEmptied`, what the table held is dropped unread. */
  constructor(folder: string, usage: CacheUsage, isEmptied: boolean) {
    this.folder = folder;
    this.usage = usage;
    // Files are read in the order of their names, so a later record replaces a damaged one.
    this.ownPath = join(folder, `${Date.now()}-${randomUUID()}`);
    usage.claim(folder);
    if (isEmptied) removeQuietly(folder);
    else
      for (const name of quietly(() => readdirSync(folder).sort()) ?? []) quietly(() => this.scan(join(folder, name)));
  }

  get(key: string): Buffer | undefined {
    const place = this.places.get(key);
    if (place === undefined) return undefined;
    const value = quietly(() => readRange(place.path, place.start, place.length));
    if (value && hashOf(key, value) === place.seal) return value;
    this.places.delete(key);
    return undefined;
  }

  /** A key that has a value keeps it. */
  add(key: string, value: Buffer): void {
    if (!this.isWritable || this.places.has(key) || !this.makeRoom(HEADER_BYTES + value.length)) return;
    const seal = hashOf(key, value);
    const header = `${key} ${seal} ${String(value.length).padStart(LENGTH_DIGITS, '0')}\n`;
    try {
      if (this.ownBytes === 0) mkdirSync(this.folder, { recursive: true });
      appendFileSync(this.ownPath, Buffer.concat([Buffer.from(header), value]));
    } catch {
      this.isWritable = false;
      return;
    }
    this.places.set(key, { path: this.ownPath, start: this.ownBytes + HEADER_BYTES, length: value.length, seal });
    this.ownBytes += HEADER_BYTES + value.length;
  }

  /** Drops every value, and takes no more. */
  discard(): void {
    this.isWritable = false;
    this.places.clear();
    removeQuietly(this.folder);
  }

  private makeRoom(bytes: number): boolean {
    const total = this.ownBytes + bytes;
    if (this.places.size >= MOST_RECORDS || this.bytes + total > this.usage.largestTableBytes) return false;
    if (total <= this.reservedBytes) return true;
    const step = Math.max(bytes, RESERVED_BYTES);
    if (!this.usage.reserveForTable(step)) return false;
    this.reservedBytes += step;
    return true;
  }

  /** Notes the places of a file's records, up to the first that is not whole. */
  private scan(path: string): void {
    const fd = openSync(path, 'r');
    try {
      const { size } = fstatSync(fd);
      const header = Buffer.alloc(HEADER_BYTES);
      this.bytes += size;
      for (let at = 0; readSync(fd, header, 0, HEADER_BYTES, at) === HEADER_BYTES; ) {
        const [, key, seal, digits] = HEADER.exec(header.toString('latin1')) ?? [];
        const [start, length] = [at + HEADER_BYTES, Number(digits)];
        if (key === undefined || start + length > size) return;
        this.places.set(key, { path, start, length, seal });
        at = start + length;
      }
    } finally {
      closeSync(fd);
    }
  }
}
