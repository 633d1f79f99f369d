// Prints each job's cost as a ratio to a baseline that is measured in turns with it. Name groups to run only those.
import { availableParallelism, cpus } from 'node:os';
import { benchGate } from './gate.js';
import { benchHook } from './hook.js';
import { benchRealProjects } from './real-projects.js';
import { benchReview } from './review.js';
import { benchServer } from './server.js';

const GROUPS = {
  hook: benchHook,
  review: benchReview,
  server: benchServer,
  gate: benchGate,
  projects: benchRealProjects,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(GROUPS);
const unknown = names.find((name) => !Object.hasOwn(GROUPS, name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${Object.keys(GROUPS).join(', ')}.`);
  process.exit(1);
}

console.log(`Node ${process.version}, ${process.platform}, ${availableParallelism()} cores of ${cpus()[0]?.model}\n`);
console.log(line('Work', 'Ours', 'Baseline', 'Ratio', 'Target'));
for (const name of names) {
  for (const { work, ours, baseline, target, unit = 'ms' } of await GROUPS[name]()) {
    const ratio = ours / baseline;
    const figures = [ours, baseline].map((value) => `${value.toFixed(1)} ${unit}`);
    console.log(
      line(work, ...figures, `${ratio.toFixed(2)}x`, target ? `${target}x` : '-'),
      ratio > target ? ' missed' : '',
    );
  }
}

function line(work, ...cells) {
  return work.padEnd(58) + cells.map((cell) => cell.padStart(11)).join('');
}
