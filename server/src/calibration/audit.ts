import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { secretValuesOfEnvironment } from '../guard/index.ts';
import { CLOSING_EVENTS, type Decision, type HookEvent, maskEventText, stopsTheAgent } from '../hook/index.ts';
import {
  brokenLinesIn,
  findTranscripts,
  KNOWN_FORMATS,
  type PastEvent,
  pastTranscript,
  replay,
} from '../hosts/index.ts';
import { type Environment, errorCode, messageOf, paced, plural, UserError } from '../system/index.ts';
import { sampleOfTurn, type WrittenSample } from './hook-sample.ts';
import { ReplayJudge } from './replay-judge.ts';
import type { Audit, AuditFinding, WorkOptions } from './results.ts';
import { rateOf } from './statistics.ts';

export interface AuditOptions extends WorkOptions {
  /** Receives every closing message as a sample without a label. */
  readonly onSample?: ((sample: WrittenSample) => void) | undefined;
}

const TEXT_LIMIT = 2000;
const TRANSCRIPT_ONLY =
  'Destructive commands were judged by the transcript alone. In a session the guard also looks at git and the disk, ' +
  'so it passes some of these and may ask about others.';

/** Replays past transcripts through the hook as it is configured now. It only reads. */
export async function audit(paths: readonly string[], options: AuditOptions): Promise<Audit> {
  const { env, signal, onProgress, onSample } = options;
  const hook = new ReplayJudge(options);
  const problems = new Set<string>();
  const transcripts = findTranscripts(paths, hook.projectFolder, env, problems);
  const judged = { closeout: 0, 'tool-call': 0 };
  const unjudged = { closeout: 0, 'tool-call': 0 };
  const findings: AuditFinding[] = [];
  const foreign: string[] = [];
  const damaged: string[] = [];
  const seen = new Set<string>();
  let hasLooked = false;
  const secrets = secretValuesOfEnvironment(env);

  for (const [done, path] of transcripts.entries()) {
    onProgress?.({ done, total: transcripts.length, current: basename(path) });
    for await (const past of paced(eventsIn(path, problems, { foreign, damaged }), signal)) {
      const { event } = past;
      if (isRepeat(past, seen)) continue;
      const decision = hook.judge(event, { ...past, cwd: event.cwd });
      (decision.judged ? judged : unjudged)[kindOf(event)]++;
      hasLooked ||= Boolean(decision.looks?.length);
      const finding = decision.objections.length > 0 ? findingOf(path, past, decision, env) : undefined;
      if (finding) findings.push(finding);
      if (kindOf(event) === 'closeout') {
        const said = decision.judged ? `The hook said ${decision.verdict}.` : 'No rule judged it.';
        const note = `${said} ${finding?.reason ?? ''}`.trim();
        onSample?.({ ...sampleOfTurn(path, past, secrets), note });
      }
    }
  }

  if (foreign.length > 0) {
    const files = plural(foreign.length, 'file');
    problems.add(`Found no conversation in ${files}, such as ${foreign[0]}. Truthgate reads ${KNOWN_FORMATS}.`);
  }
  if (seen.size === 0) {
    throw new UserError([`found no turn to replay in ${KNOWN_FORMATS}`, ...problems].join('\n'));
  }
  const blocked = (kind: AuditFinding['kind']) =>
    rateOf(findings.filter((finding) => finding.kind === kind && finding.outcome === 'block').length, judged[kind]);
  return {
    transcripts: transcripts.length - foreign.length - damaged.length,
    unread: foreign.length + damaged.length,
    closeouts: blocked('closeout'),
    toolCalls: blocked('tool-call'),
    unjudged: { closeouts: unjudged.closeout, toolCalls: unjudged['tool-call'] },
    rulesOff: hook.rulesOff(),
    findings,
    problems: [...hook.faults(), ...problems],
    notes: hasLooked ? [TRANSCRIPT_ONLY] : [],
  };
}

/** One unreadable file must not stop the audit of the others. */
function* eventsIn(
  path: string,
  problems: Set<string>,
  unread: Record<'foreign' | 'damaged', string[]>,
): Generator<PastEvent> {
  try {
    yield* replay(path);
    if (pastTranscript(path).projectFolder === undefined) unread.foreign.push(path);
    else refuseBrokenLines(path);
  } catch (error) {
    unread.damaged.push(path);
    const cause = errorCode(error) ?? messageOf(error);
    problems.add(error instanceof UserError ? cause : `${path} was not read to its end: ${cause}`);
  }
}

function refuseBrokenLines(path: string): void {
  const [first, ...others] = brokenLinesIn(path);
  if (first === undefined) return;
  const more = others.length > 0 ? `, along with ${plural(others.length, 'other line')}` : '';
  throw new UserError(`${path}:${first}: this line is not valid JSON and was skipped${more}. The rest was replayed.`);
}

/** A conversation that was forked or resumed can repeat its earlier turns in another file. */
function isRepeat({ time, event }: PastEvent, seen: Set<string>): boolean {
  const key = createHash('sha256').update(time).update(wordsOf(event)).digest('base64');
  const wasSeen = seen.has(key);
  seen.add(key);
  return wasSeen && time !== '';
}

function kindOf({ name }: HookEvent): AuditFinding['kind'] {
  return CLOSING_EVENTS.includes(name) ? 'closeout' : 'tool-call';
}

function findingOf(transcript: string, past: PastEvent, decision: Decision, env: Environment): AuditFinding {
  const { text, reason } = maskEventText(wordsOf(past.event), decision, past.event, env, TEXT_LIMIT);
  return {
    transcript,
    line: past.line,
    timestamp: past.time || null,
    kind: kindOf(past.event),
    text,
    outcome: stopsTheAgent(decision) ? 'block' : 'warn',
    rules: decision.objections.map(({ rule }) => rule),
    reason,
  };
}

function wordsOf({ shell, writtenPaths, pullRequestBody, task, message }: HookEvent): string {
  if (task) return task.text || `Task ${task.id ?? ''} completed`;
  return shell?.command ?? writtenPaths?.join(', ') ?? pullRequestBody ?? message;
}
