import type { Command } from 'commander';
import { audit, createSamplesFile, refuseToOverwrite, type WrittenSample } from '../../calibration/index.ts';
import { plural, printable } from '../../system/index.ts';
import { interruptibly } from '../interrupt.ts';
import { auditJson, auditText } from '../measure/audit-report.ts';
import { withProgress } from '../measure/progress.ts';

interface AuditFlags {
  readonly json?: boolean;
  readonly samples?: string;
}

export function addAuditCommand(program: Command): void {
  program
    .command('audit')
    .description('replay past Claude Code transcripts, and list what the hook would have blocked')
    .argument('[path...]', "transcripts, or folders of them; by default this project's")
    .option('--samples <file>', 'also write the turns to a new samples file, to be labelled for calibrate')
    .option('--json', 'print the report as JSON')
    .action((paths: string[], flags: AuditFlags) => interruptibly((signal) => runAudit(paths, flags, signal)));
}

async function runAudit(paths: readonly string[], { json, samples: samplesPath }: AuditFlags, signal: AbortSignal) {
  if (samplesPath !== undefined) refuseToOverwrite(samplesPath);
  const samples: WrittenSample[] = [];
  const onSample = samplesPath === undefined ? undefined : (sample: WrittenSample) => void samples.push(sample);
  const result = await withProgress(signal, (options) => audit(paths, { ...options, onSample }));

  if (samplesPath !== undefined) {
    createSamplesFile(samplesPath, samples);
    const written = `Wrote ${plural(samples.length, 'sample')} to ${printable(samplesPath)}.`;
    process.stderr.write(`${written} Set "expect" to "block" or "allow" in those that you judge, then calibrate.\n`);
  }
  process.stdout.write(json ? `${JSON.stringify(auditJson(result), null, 2)}\n` : auditText(result));
}
