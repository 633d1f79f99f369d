import { execFileSync, execSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, SERVER } from '../support/programs.js';
import { packOf, specOf } from './documents.js';
import { openInServer } from './editing.js';
import { median, percentile } from './measure.js';

const PEER_VERSION = '1.25.0';
const STARTS = 9;
const EDITS = 60;

export async function benchServer() {
  const peer = installPeer();
  const [small, large] = [specOf(200), specOf(2000)];
  const [ourSmall, peerSmall] = await measureEdits([SERVER, peer], small);
  const [ourLarge, peerLarge] = await measureEdits([SERVER, peer], large);
  const [ourPack] = await measureEdits([SERVER], packOf(2000));
  const [ourStart, peerStart] = await measureStarts([SERVER, peer], small);
  return [
    { work: 'Server start to first diagnostics, 200 checks', ours: ourStart.ms, baseline: peerStart.ms, target: 0.45 },
    { work: 'Server memory at that point', ours: ourStart.memory, baseline: peerStart.memory, target: 1, unit: 'MB' },
    { work: 'Edit to diagnostics, p95, 200 checks', ours: ourSmall, baseline: peerSmall, target: 0.15 },
    { work: 'Edit to diagnostics, p95, 2,000 checks', ours: ourLarge, baseline: peerLarge, target: 0.5 },
    { work: 'Edit to diagnostics, p95, 2,000-line pack', ours: ourPack, baseline: peerSmall, target: 0.25 },
  ];
}

function installPeer() {
  const cwd = join(ROOT, '.cache', `yaml-language-server-${PEER_VERSION}`);
  const program = join(cwd, 'node_modules', 'yaml-language-server', 'bin', 'yaml-language-server');
  if (!existsSync(program)) {
    mkdirSync(cwd, { recursive: true });
    execSync(`npm install --prefix . --ignore-scripts --no-audit yaml-language-server@${PEER_VERSION}`, { cwd });
  }
  return program;
}

async function measureStarts(programs, document) {
  const runs = programs.map(() => ({ times: [], memories: [] }));
  for (let round = 0; round < STARTS; round++) {
    for (const [index, program] of programs.entries()) {
      const { startMs, pid, close } = await openInServer(program, document);
      runs[index].times.push(startMs);
      runs[index].memories.push(Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024);
      await close();
    }
  }
  return runs.map(({ times, memories }) => ({ ms: median(times), memory: median(memories) }));
}

async function measureEdits(programs, document) {
  const sessions = [];
  for (const program of programs) sessions.push({ ...(await openInServer(program, document)), times: [] });
  for (let round = 0; round < EDITS; round++) for (const { edit, times } of sessions) times.push(await edit());
  await Promise.all(sessions.map(({ close }) => close()));
  return sessions.map(({ times }) => percentile(times, 0.95));
}
