// Mocha loads this first. The tests read the bundled packs as users do, from the built file, so it must be up to date.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './programs.js';
// Makes the scratch folder before any parallel worker starts.
import './scratch.js';

const changedAt = (...path) => statSync(join(ROOT, ...path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
const packs = readdirSync(join(ROOT, 'packs'), { recursive: true });
if (packs.some((name) => changedAt('packs', name) > changedAt('dist', 'packs.data'))) {
  throw new Error('The tests read the packs from dist/packs.data, which is missing or out of date. Run: npm run build');
}
