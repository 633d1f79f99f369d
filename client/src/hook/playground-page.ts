import { basename } from 'node:path';
import type {
  EntryLink,
  PlaygroundInput,
  PlaygroundKind,
  PlaygroundObjection,
  PlaygroundResult,
} from '../../../server/src/lsp/protocol.ts';
import { banner, html, prose, section, type Html, type Tone } from '../pages/html.ts';
import { withRelativePaths } from '../workspace/folders.ts';

const INPUT_KINDS: readonly (readonly [PlaygroundKind, string])[] = [
  ['message', 'Closing message'],
  ['command', 'Shell command'],
  ['powershell', 'PowerShell'],
];

const VERDICTS: Record<PlaygroundResult['verdict'], readonly [Tone, string]> = {
  allow: ['good', 'Allowed'],
  warn: ['doubtful', 'Allowed, with a warning'],
  ask: ['bad', 'Stopped until a person approves'],
  block: ['bad', 'Blocked'],
};

const WORDING_ONLY = 'Judged by its wording. In a session, the hook also holds a claim against what really ran.';

export function inputForm({ folder, kind, text, everyRule }: PlaygroundInput): Html {
  const radio = ([value, label]: (typeof INPUT_KINDS)[number]) =>
    html`<label><input type="radio" name="kind" value="${value}" ${value === kind && 'checked'} />${label}</label>`;
  // A browser drops a line break that directly follows the opening tag, so one is given to drop.
  return html`<h1>Try the hook</h1>
    <p class="muted">With the rules and packs of ${basename(folder)}, unsaved edits included. Nothing is run.</p>
    <form>
      <div class="row">
        ${INPUT_KINDS.map(radio)}
        <label><input type="checkbox" name="everyRule" ${everyRule && 'checked'} />Include rules that are off</label>
      </div>
      <textarea name="text" rows="3" spellcheck="false" aria-label="Message or command">${`\n${text}`}</textarea>
    </form>
    <output></output>`;
}

export function resultSection(
  trial: PlaygroundInput,
  result: PlaygroundResult,
  linkTo: (entry: EntryLink) => Html,
): Html {
  const { verdict, objections, reply, notices } = result;
  const faults = section('Notices', notices.map(prose));
  if (trial.text.trim() === '') {
    const example = trial.kind === 'message' ? 'Done. I did not run the tests.' : 'git push --force origin main';
    return html`<p class="muted">Type something to see the verdict, such as <code>${example}</code></p>
      ${faults}`;
  }
  const [tone, headline] = VERDICTS[verdict];
  return html`${banner(tone, headline, [trial.kind === 'message' && html`<small>${WORDING_ONLY}</small>`])}
  ${highlighted(trial.text, objections)}
  ${section(
    'What fired',
    objections.map((objection) => describe(objection, linkTo)),
  )}
  ${
    reply !== '' &&
    html`<h2>${verdict === 'warn' ? 'You are told' : 'The reply'}</h2>
      <pre>${withRelativePaths(reply, trial.folder)}</pre>`
  }
  ${faults}`;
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
