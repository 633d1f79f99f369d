import type { EntryLink, PlaygroundObjection, PlaygroundResult } from '../../../server/src/lsp/protocol.ts';
import { banner, html, type Html, prose, section, type Tone } from '../pages/html.ts';
import { withRelativePaths } from '../workspace/folders.ts';
import { type PlaygroundState, TURNS } from './playground-form.ts';

const VERDICTS: Record<PlaygroundResult['verdict'], readonly [Tone, string]> = {
  allow: ['good', 'Allowed'],
  warn: ['doubtful', 'Allowed, with a warning'],
  ask: ['bad', 'Stopped until a person approves'],
  block: ['bad', 'Blocked'],
};

const UNJUDGED = 'Every rule that would look at it is off, or one of them could not run.';
const TURN_LOST = 'No transcript holds its turn, so only the text itself was judged.';
const TURN_IGNORED = 'By its wording alone: the config has the hook hold no claim against a transcript.';

const NO_SESSION = 'In a session, the hook also knows what the agent has made, and lets it delete that.';
const NO_DISK = 'In Restricted Mode, git and the disk are not looked at.';

interface Surroundings {
  readonly isTrusted: boolean;
  readonly linkTo: (entry: EntryLink) => Html;
}

export function drawResult(
  state: PlaygroundState,
  result: PlaygroundResult,
  { isTrusted, linkTo }: Surroundings,
): Html {
  const { verdict, judged, objections, claims = [], looks, reply, notices } = result;
  const sentence = (text: string) => prose(withRelativePaths(text, state.folder));
  const faults = section('Notices', notices.map(sentence));
  if (state.text.trim() === '') {
    const example = state.kind === 'message' ? 'Done. All tests pass.' : 'git push --force origin main';
    return html`<p class="muted">Type something to see the verdict, such as <code>${example}</code></p>
      ${faults}`;
  }
  if (!judged) return html`${banner('doubtful', 'Not judged', [UNJUDGED])} ${faults}`;
  return html`${verdictBanner(state, result)} ${highlighted(state.text, objections)} ${faults}
  ${section(
    'What fired',
    objections.map((objection) => describe(objection, linkTo)),
  )}
  ${section(
    'What it claims',
    claims.map((claim) => html`<q>${claim.text}</q> is <strong>${claim.verdict}</strong>. ${sentence(claim.reason)}`),
  )}
  ${section('What was looked at', looks.map(sentence))}
  ${looks.length > 0 && html`<p class="muted">${isTrusted ? NO_SESSION : NO_DISK}</p>`}
  ${
    reply !== '' &&
    html`<h2>${verdict === 'warn' ? 'You are told' : 'The reply'}</h2>
      <pre>${withRelativePaths(reply, state.folder)}</pre>`
  }`;
}

function verdictBanner(
  { kind, turn }: PlaygroundState,
  { verdict, isTurnLost, pause, claims }: PlaygroundResult,
): Html {
  if (isTurnLost && verdict === 'allow') {
    return banner('doubtful', 'Not judged against its turn', [
      `${TURN_LOST} To judge it as the hook did, describe the turn above.`,
    ]);
  }
  const isTurnIgnored = kind === 'message' && turn !== 'none' && turn !== 'own' && !claims;
  const basis = isTurnLost ? TURN_LOST : isTurnIgnored ? TURN_IGNORED : TURNS[turn][1];
  const note = (kind === 'message' || turn === 'own') && html`<small>${basis}</small>`;
  if (pause && pause.verdict !== verdict) {
    const afterwards = `After ${pause.endText}: ${VERDICTS[pause.verdict][1].toLowerCase()}.`;
    return banner('doubtful', 'Allowed, because the hook is paused', [afterwards, note]);
  }
  return banner(...VERDICTS[verdict], [note]);
}

function describe({ rule, triggers }: PlaygroundObjection, linkTo: (entry: EntryLink) => Html): Html {
  return html`<strong>${rule}</strong> ${triggers.map(
      ({ text, entry }) =>
        html`<p>
          <code>${text}</code> ${entry && html`matches ${linkTo(entry)} <span class="muted">${entry.why}</span>`}
        </p>`,
    )}`;
}

/** The text again, with the words that fired marked. */
function highlighted(text: string, objections: readonly PlaygroundObjection[]): Html | false {
  const spans = objections.flatMap(({ triggers }) => triggers.flatMap(({ span }) => span ?? []));
  const pieces: Html[] = [];
  let shown = 0;
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (end <= shown) continue;
    pieces.push(html`${text.slice(shown, start)}<mark>${text.slice(Math.max(shown, start), end)}</mark>`);
    shown = end;
  }
  return pieces.length > 0 && html`<pre>${pieces}${text.slice(shown)}</pre>`;
}
