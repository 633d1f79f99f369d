// What the agent did in a turn: the tests that it weakened, the files that it changed, and its edits and runs.
import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import type { ReviewedTurn, Step, StepDetail } from '../../../server/src/lsp/protocol.ts';
import { html, type Html } from '../pages/html.ts';
import { type Drawing, stepId } from './session-state.ts';
import { badge, count, labelOfStep, subjectOf, when } from './words.ts';

const FIRST_STEPS = 30;
const MORE_STEPS = 300;
const MOST_ITEMS = 50;

export function drawWork(turn: ReviewedTurn, drawing: Drawing): Html {
  const { actions, link } = drawing;
  const { number, steps, files, weakened } = turn;
  const stepLink = (label: string, step: Step | undefined, id: string) =>
    step ? link(label, () => actions.goToStep(turn, step), `${id}-of-${number}`) : label;
  const lastEdits = new Map(steps.flatMap((step) => (step.kind === 'edit' ? [[step.file, step] as const] : [])));

  const weakenedItems = weakened.slice(0, MOST_ITEMS).map(({ file, howText, test, step }, index) => {
    const place = stepLink(file || 'the stored expectations', steps[step], `weakened-${index}`);
    return html`${badge(['bad', '!', 'Weakened'])}
      <span>${test ? html`<q>${test}</q>` : 'A test'} in ${place} was ${howText}.</span>`;
  });
  const fileItems = files
    .toSorted((a, b) => Number(a.checked) - Number(b.checked))
    .slice(0, MOST_ITEMS)
    .map(
      ({ name, checked }, index) =>
        html`${badge(checked ? ['neutral', '✓', 'Checked'] : ['doubtful', '?', 'Unchecked'])}
          <span>${stepLink(name, lastEdits.get(name), `file-${index}`)}</span>`,
    );
  return html`<div>${list('Tests weakened', weakenedItems, weakened.length)}</div>
    <div>${list('Code changed', fileItems, files.length)}</div>
    <h3>Edits and runs</h3>
    ${turn.truncated && html`<p class="muted">This turn is past the limit on calls, so its start was not read.</p>`}
    ${steps.length > 0 ? drawTimeline(turn, drawing) : html`<p class="muted">None in this turn.</p>`}`;
}

function list(title: string, items: readonly Html[], total: number): Html | false {
  return (
    total > 0 &&
    html`<h3>${title}</h3>
      <ul class="findings">
        ${items.map((item) => html`<li>${item}</li>`)}
        ${total > items.length && html`<li class="muted">And ${total - items.length} more.</li>`}
      </ul>`
  );
}

/** The latest steps, and any others that a claim cites or that are open. */
function drawTimeline(turn: ReviewedTurn, drawing: Drawing): Html {
  const { state, actions, link } = drawing;
  const { number, steps, messages } = turn;
  const wanted = state.stepsShown.get(number) ?? FIRST_STEPS;
  const cited = new Set(messages.flatMap(({ claims }) => claims.flatMap(({ evidence }) => evidence)));
  const rows: Html[] = [];
  let [hidden, nextMessage] = [0, 0];
  steps.forEach((step, index) => {
    if (index < steps.length - wanted && !cited.has(index) && !state.openSteps.has(stepId(turn, step))) {
      hidden++;
      return;
    }
    if (hidden > 0) {
      const show = () => actions.showSteps(turn, wanted + MORE_STEPS);
      rows.push(
        html`<li class="gap">${link(`${count(hidden, 'more step')}…`, show, `before-${stepId(turn, step)}`)}</li>`,
      );
      hidden = 0;
    }
    for (let message; (message = messages[nextMessage])?.time && message.time < step.time; nextMessage++) {
      rows.push(html`<li class="divider muted">${message.sentBack ? 'Message sent back' : 'Earlier message'}</li>`);
    }
    rows.push(drawStep(step, cited.has(index), turn, drawing));
  });
  return html`<ol class="timeline">
    ${rows}
  </ol>`;
}

function drawStep(step: Step, isCited: boolean, turn: ReviewedTurn, drawing: Drawing): Html {
  const { state, actions, expander } = drawing;
  const id = stepId(turn, step);
  const isOpen = state.openSteps.has(id);
  const heading = html`${badge(labelOfStep(step))} <code class="subject">${subjectOf(step)}</code>
    ${isCited && html`<span class="tag">evidence</span>`}
    <span class="muted time">${step.earlier ? 'earlier turn' : when(step.time, 'clock')}</span>`;
  return html`<li id="${id}-row">
    ${expander(heading, isOpen, () => actions.toggleStep(turn, step), id)}
    ${step.kind === 'run' && step.cause && !isOpen && html`<p class="muted cause">${step.cause}</p>`}
    ${isOpen && html`<div class="detail">${drawDetail(step, state.openSteps.get(id), id, drawing)}</div>`}
  </li>`;
}

function drawDetail(step: Step, detail: StepDetail | undefined, id: string, drawing: Drawing): Html {
  if (!detail) return html`<p class="muted">Reading…</p>`;
  if ('output' in detail) {
    if (detail.output === '') return html`<p class="muted">The transcript has no output of it.</p>`;
    return html`<div class="output" tabindex="0" role="group" aria-label="Output"><pre>${detail.output}</pre></div>`;
  }
  const name = subjectOf(step);
  const path = join(drawing.state.session.folder, name);
  const isInProject = !isAbsolute(name) && !name.split(/[\\/]/).includes('..') && existsSync(path);
  const unknown = 'The whole file was written, or a command changed it, so there is no difference to show.';
  return html`${detail.replacements.length > 0 ? detail.replacements.map(drawDifference) : html`<p class="muted">${unknown}</p>`}
  ${isInProject && drawing.link('Open the file as it is now', () => drawing.actions.openFile(path), `${id}-file`)}`;
}

/** The lines that both ends share are context. */
function drawDifference({ before, after }: { readonly before: string; readonly after: string }): Html {
  const [old, next] = [before, after].map((text) => (text === '' ? [] : text.split(/\r?\n/))) as [string[], string[]];
  const shortest = Math.min(old.length, next.length);
  let [head, tail] = [0, 0];
  while (head < shortest && old[head] === next[head]) head++;
  while (head + tail < shortest && old.at(-tail - 1) === next.at(-tail - 1)) tail++;
  const lines = (texts: readonly string[], sign: string, style: string) =>
    texts.map((text) => html`<span class="${style}">${sign} ${text}</span>`);
  const parts = [
    lines(old.slice(0, head), ' ', ''),
    lines(old.slice(head, old.length - tail), '-', 'removed'),
    lines(next.slice(head, next.length - tail), '+', 'added'),
    lines(old.slice(old.length - tail), ' ', ''),
  ];
  return html`<pre class="diff">${parts}</pre>`;
}
