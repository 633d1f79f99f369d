import { maskText, secretFinder } from '../guard/index.ts';
import { MASK, maskSpans, shorten, type Span } from '../system/index.ts';
import type { Claim, Message, Step, StepDetail, Turn } from './results.ts';

const PROMPT_LIMIT = 500;
const COMMAND_LIMIT = 2000;
const DETAIL_LIMIT = 20_000;
/** How much more is masked than is kept, since half of a secret no longer looks like one. */
const MARGIN = 4000;

type Finder = (text: string) => Span[];

/** A turn's texts are masked together: a message can repeat a password that only a command shows to be one. */
export function maskTurn(turn: Turn, known: readonly string[]): Turn {
  const find = finderFor(turn, known);
  const mask = (text: string, limit = COMMAND_LIMIT) => maskWithin(text, limit, (head) => maskSpans(head, find(head)));
  const maskStep = (step: Step): Step =>
    step.kind === 'edit'
      ? { ...step, file: mask(step.file) }
      : { ...step, command: mask(step.command), cause: step.cause && mask(step.cause) };
  return {
    ...turn,
    prompt: mask(turn.prompt, PROMPT_LIMIT),
    messages: turn.messages.map((message) => maskMessage(message, find)),
    steps: turn.steps.map(maskStep),
    files: turn.files.map((file) => ({ ...file, name: mask(file.name) })),
    weakened: turn.weakened.map(({ file, how, howText, test, step }) => ({
      file: mask(file),
      how,
      howText,
      test: test && mask(test),
      step,
    })),
  };
}

/** `turn` is not masked yet. */
export function maskDetail(detail: StepDetail, turn: Turn, known: readonly string[]): StepDetail {
  const find = finderFor(turn, known);
  const mask = (text: string) => maskWithin(text, DETAIL_LIMIT, (head) => maskText(maskSpans(head, find(head))));
  if ('output' in detail) return { output: mask(detail.output) };
  return {
    replacements: detail.replacements.map(({ before, after }) => ({ before: mask(before), after: mask(after) })),
  };
}

function finderFor({ prompt, messages, steps }: Turn, known: readonly string[]): Finder {
  const said = messages.flatMap(({ text, claims }) => [text, ...claims.map(({ reason }) => reason)]);
  const runs = steps.filter((step) => step.kind === 'run');
  const causes = new Set(runs.flatMap(({ cause }) => cause ?? []));
  const commands = runs.map(({ command }) => command);
  return secretFinder([shorten(prompt, PROMPT_LIMIT + MARGIN), ...said, ...causes], commands, known);
}

function maskWithin(text: string, limit: number, mask: (text: string) => string): string {
  return shorten(mask(shorten(text, limit + MARGIN)), limit);
}

/** A claim keeps its place in the message, and takes in the whole of a mask that it touches. */
function maskMessage(message: Message, find: Finder): Message {
  const secrets = find(message.text);
  const text = maskSpans(message.text, secrets);
  const moved = (offset: number, side: keyof Span) => {
    let shift = 0;
    for (const { start, end } of secrets) {
      if (offset <= start) break;
      if (offset < end) return start + shift + (side === 'end' ? MASK.length : 0);
      shift += MASK.length - (end - start);
    }
    return offset + shift;
  };
  // The words of a claim can end inside a secret, and then only the message shows that it is one.
  const wordsOf = (claim: Claim) => {
    const start = message.text.lastIndexOf(claim.text, claim.start);
    if (start < 0) return maskSpans(claim.text, find(claim.text));
    return text.slice(moved(start, 'start'), moved(start + claim.text.length, 'end'));
  };
  const claims = message.claims.map((claim) => ({
    ...claim,
    text: wordsOf(claim),
    start: moved(claim.start, 'start'),
    end: moved(claim.end, 'end'),
    reason: maskSpans(claim.reason, find(claim.reason)),
  }));
  return { ...message, text, claims };
}
