// A samples file is committed, so what the editor adds to it names neither this project's place nor the user's home.
import { join, resolve } from 'node:path';
import { type Environment, homeFolder, isSamePlace, pathBelow } from '../system/index.ts';
import type { WrittenSample } from './hook-sample.ts';

/** Where a samples file lies, and whose it is. */
export interface SamplesPlace {
  readonly folder: string;
  readonly env: Environment;
}

const PROJECT = '<project>';

export function toPortable(sample: WrittenSample, { folder, env }: SamplesPlace): WrittenSample {
  const { project, transcript } = sample;
  const inHome = typeof transcript === 'string' ? pathBelow(homeFolder(env), transcript) : undefined;
  const moved = { ...sample, ...(inHome && { transcript: `~/${inHome}` }) };
  if (project === undefined || !isSamePlace(project, folder)) return moved;
  // `/srv/shop` is no part of `/srv/shop-old` or of `/mnt/srv/shop`.
  const named = (text: string) =>
    text.split(project).reduce((start, rest) => {
      const isWhole = !/[\w.-]$/.test(start) && !/^[.]?[\w-]/.test(rest);
      return start + (isWhole ? PROJECT : project) + rest;
    });
  return { ...withTexts(moved, named), project: '.' };
}

/** The sample with this machine's paths. */
export function fromPortable(sample: WrittenSample, { folder, env }: SamplesPlace): WrittenSample {
  const { project, transcript } = sample;
  const located = (path: string) =>
    path.startsWith('~/') ? join(homeFolder(env), path.slice(2)) : resolve(folder, path);
  const found = { ...sample, ...(typeof transcript === 'string' && { transcript: located(transcript) }) };
  if (project === undefined || !/^\.\.?(\/|$)/.test(project)) return found;
  const here = resolve(folder, project);
  return { ...withTexts(found, (text) => text.replaceAll(PROJECT, () => here)), project: here };
}

function withTexts(sample: WrittenSample, change: (text: string) => string): WrittenSample {
  const texts = (['message', 'command', 'cwd', 'note'] as const).flatMap((key) => {
    const text = sample[key];
    return text === undefined ? [] : [[key, change(text)] as const];
  });
  return { ...sample, ...Object.fromEntries(texts), ...(sample.writes && { writes: sample.writes.map(change) }) };
}
