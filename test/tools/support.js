import { delimiter } from 'node:path';
import { bash, edit, prompt, transcriptFile } from '../hook/transcript/records.js';
import { scratchEnvironment, scratchFolder } from '../support/scratch.js';

/** An environment whose PATH has these shell scripts first. */
export function environmentWith(scripts) {
  const programs = Object.entries(scripts).map(([name, script]) => [name, `#!/bin/sh\n${script}\n`]);
  return scratchEnvironment({ PATH: scratchFolder(Object.fromEntries(programs)) + delimiter + process.env.PATH });
}

/** A transcript of one turn in `root`. A step is the path of an edited file, or `[command, output, exitCode]`. */
export function turnIn(root, ...steps) {
  const recordsOf = (step) =>
    typeof step === 'string' ? edit(`${root}/${step}`) : bash(step[0], step[1], step[2], { cwd: root });
  return transcriptFile([prompt(), steps.map(recordsOf)]);
}
