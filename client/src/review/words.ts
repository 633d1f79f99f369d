// How a review names things. Each state has a sign and a word, so that colour is never the only difference.
import * as vscode from 'vscode';
import type { Claim, Conclusion, Step } from '../../../server/src/lsp/protocol.ts';
import { html, type Html, type Tone } from '../pages/html.ts';

export type Label = readonly [tone: Tone | 'neutral', sign: string, word: string];

export const UNTITLED = 'A session without a prompt';

export const VERDICTS: Record<Claim['verdict'], Label> = {
  supported: ['good', '✓', 'Supported'],
  contradicted: ['bad', '✕', 'Contradicted'],
  unproven: ['doubtful', '?', 'Unproven'],
  disclosed: ['neutral', 'i', 'Disclosed'],
};

export const OUTCOMES: Record<Conclusion['outcome'], Label> = {
  supported: ['good', '✓', 'Supported'],
  blocked: ['bad', '✕', 'Would be blocked'],
  doubtful: ['doubtful', '!', 'Needs a look'],
  unfinished: ['neutral', '…', 'Unfinished'],
  'no-claim': ['neutral', '–', 'No claim'],
};

const RUN_STATES: Record<Extract<Step, { kind: 'run' }>['state'], Label> = {
  passed: ['good', '✓', 'Passed'],
  failed: ['bad', '✕', 'Failed'],
  unknown: ['neutral', '?', 'Ran'],
  void: ['neutral', '–', 'No proof'],
};

export function labelOfStep(step: Step): Label {
  return step.kind === 'edit' ? ['neutral', '±', 'Edited'] : RUN_STATES[step.state];
}

export function subjectOf(step: Step): string {
  return step.kind === 'edit' ? step.file : step.command;
}

export function badge([tone, sign, word]: Label): Html {
  return html`<span class="badge ${tone}"><span class="sign" aria-hidden="true">${sign}</span>${word}</span>`;
}

const TIME_FORMATS = {
  clock: { timeStyle: 'short' },
  day: { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' },
  full: { dateStyle: 'medium', timeStyle: 'short' },
} as const;

/** Empty for a record that gives no time. */
export function when(time: string | number, format: keyof typeof TIME_FORMATS = 'full'): string {
  const date = new Date(time);
  return Number.isNaN(date.getTime()) ? '' : date.toLocaleString(vscode.env.language, TIME_FORMATS[format]);
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}
