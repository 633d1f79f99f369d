import { basename } from 'node:path';
import type { LoggedBlock, PlaygroundInput, PlaygroundKind, PlaygroundTurn } from '../../../server/src/lsp/protocol.ts';
import { html, type Html } from '../pages/html.ts';
import type { FormValues } from '../pages/page.ts';

type TurnChoice = keyof typeof TURNS;

/** All that the playground needs to draw itself again. */
export interface PlaygroundState extends Pick<PlaygroundInput, 'folder' | 'cwd' | 'kind' | 'text' | 'everyRule'> {
  readonly turn: TurnChoice;
  readonly steps: string;
  /** The block that it was opened from. */
  readonly block?: LoggedBlock | undefined;
}

type Origin = Pick<PlaygroundState, 'folder' | 'cwd' | 'block'>;

const KINDS: Record<PlaygroundKind, string> = {
  message: 'Closing message',
  command: 'Shell command',
  powershell: 'PowerShell',
};

/** For each choice, its label and what the verdict then holds for. */
export const TURNS = {
  own: ['Its own turn', 'In the turn in which it was logged.'],
  edit: ['Code edited, nothing run', 'In a turn that edited code and ran nothing.'],
  idle: ['Nothing edited', 'In a turn that edited nothing and ran nothing.'],
  steps: ['These steps…', 'In a turn with these steps.'],
  none: ['No transcript', 'By its wording alone, as when the hook can read no transcript.'],
} as const;

const AN_EDIT = 'edited src/app.js';

export const BLANK_FORM = {
  kind: 'message',
  text: '',
  everyRule: false,
  turn: 'edit',
  steps: `${AN_EDIT}\npassed npm test`,
} as const;

export function drawForm({ folder, cwd, block, kind, text, everyRule, turn, steps }: PlaygroundState): Html {
  const origin: Origin = { folder, cwd, block };
  const radio = (name: string, chosen: string, value: string, label: string) =>
    html`<label
      ><input type="radio" name="${name}" value="${value}" ${value === chosen && 'checked'} />${label}</label
    >`;
  const turns = Object.entries(TURNS).filter(([value]) => value !== 'own' || block);
  // A browser drops a line break that directly follows the opening tag, so one is given to drop.
  return html`<h1>Try the hook</h1>
    <p class="muted">
      With the rules and packs of ${basename(folder)}, unsaved edits included. The text is never run.
      ${cwd !== undefined && cwd !== folder && html`A command starts in <code>${cwd}</code>.`}
    </p>
    <form>
      <input type="hidden" name="origin" value="${JSON.stringify(origin)}" />
      <div class="row">
        ${Object.entries(KINDS).map(([value, label]) => radio('kind', kind, value, label))}
        <label><input type="checkbox" name="everyRule" ${everyRule && 'checked'} />Include rules that are off</label>
      </div>
      <textarea name="text" rows="3" spellcheck="false" aria-label="Message or command">${`\n${text}`}</textarea>
      <div class="row" role="radiogroup" aria-labelledby="before">
        <span class="muted" id="before">Before it:</span>
        ${turns.map(([value, [label]]) => radio('turn', turn, value, label))}
      </div>
      <div class="steps">
        <textarea name="steps" rows="3" spellcheck="false" aria-label="Steps of the turn">${`\n${steps}`}</textarea>
        <small>
          One to a line: <code>edited PATH</code>, <code>passed COMMAND</code> or <code>failed COMMAND</code>. Indent
          what a command printed below it.
        </small>
      </div>
    </form>
    <output id="output"></output>`;
}

export function readForm({ origin = '{}', kind, text = '', everyRule, turn, steps = '' }: FormValues): PlaygroundState {
  const chosen = { kind: kind as PlaygroundKind, turn: turn as TurnChoice };
  return { ...(JSON.parse(origin) as Origin), ...chosen, text, steps, everyRule: everyRule !== undefined };
}

export function turnOf({ turn, steps, block }: PlaygroundState): PlaygroundTurn | undefined {
  return { own: block && { block }, edit: { steps: AN_EDIT }, idle: { steps: '' }, steps: { steps }, none: undefined }[
    turn
  ];
}
