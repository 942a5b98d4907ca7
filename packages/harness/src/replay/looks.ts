import { messageOf, ReefError } from '@reef/core/errors';
import { remembered } from '@reef/core/memo';
import { visibleLine } from '@reef/core/visible';
import type { ProblemSettings } from '@reef/problem/settings';
import type { Look } from '@reef/results/replay-document';

const COLORS = [
  '#8ecae6',
  '#ffb703',
  '#90d5a5',
  '#f4a6c6',
  '#c4b0f0',
  '#f79d65',
  '#7fd8d8',
  '#e3e07a',
  '#d6b99a',
  '#a9b8e8',
];
const BLANK = /^(0|\.|_|-)$/;
const WALL = /^(#|-1)$/;

/** Numbers the different cells of a replay, and decides how each is drawn: by the problem's rules, or else by default. */
export class Looks {
  readonly all: Look[] = [];
  private readonly indexes = new Map<string, number>();
  private readonly rules: (NonNullable<ProblemSettings['cells']>[number] & { pattern: RegExp })[];

  constructor(rules: ProblemSettings['cells'], settingsName: string) {
    this.rules = (rules ?? []).map((rule, at) => {
      try {
        return { ...rule, pattern: new RegExp(`^(?:${rule.match})$`) };
      } catch (error) {
        throw new ReefError(`${settingsName}: "cells.${at}.match": ${messageOf(error)}.`);
      }
    });
  }

  indexOf(raw: string): number {
    return remembered(this.indexes, raw, () => this.all.push(this.lookOf(raw)) - 1);
  }

  private lookOf(raw: string): Look {
    const rule = this.rules.find(({ pattern }) => pattern.test(raw));
    const text = rule?.text === undefined ? raw : raw.replace(rule.pattern, rule.text);
    return {
      raw: visibleLine(raw),
      text: [...visibleLine(text)].slice(0, 24).join(''),
      color: rule?.color ?? (BLANK.test(text) ? undefined : defaultColor(raw)),
      name: rule?.name && visibleLine(rule.name),
    };
  }
}

/** Cells that start with the same number share a colour, as a shark and its scents would. */
function defaultColor(raw: string): string {
  if (WALL.test(raw)) return '#4a4f57';
  const key = Number(/^-?\d{1,9}/.exec(raw)?.[0] ?? raw.codePointAt(0));
  return COLORS[(((key - 1) % COLORS.length) + COLORS.length) % COLORS.length];
}
