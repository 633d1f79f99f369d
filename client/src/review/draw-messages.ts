// What the agent said in a turn: its claims, and the messages that they are in.
import type { Claim, Message, ReviewedTurn } from '../../../server/src/lsp/protocol.ts';
import { html, type Html, prose } from '../pages/html.ts';
import type { Drawing } from './session-state.ts';
import { badge, count, labelOfStep, subjectOf, VERDICTS, when } from './words.ts';

const MOST_CHARACTERS = 30_000;
const MOST_CLAIMS = 50;
const CITATION_LENGTH = 60;
const WORST_FIRST: readonly Claim['verdict'][] = ['contradicted', 'unproven', 'disclosed', 'supported'];

const ENDINGS = {
  interrupted: 'The turn was interrupted before its final message.',
  unfinished: 'The turn has no final message yet.',
} as const;

/** The latest message comes first, since it is the one that stands. */
export function drawMessages(turn: ReviewedTurn, drawing: Drawing): Html {
  const { ending, messages, unjudgedMessages } = turn;
  return html`${ending !== 'closed' && html`<p class="muted note">${ENDINGS[ending]}</p>`}
  ${messages.toReversed().map((message) => drawMessage(message, turn, drawing))}
  ${unjudgedMessages > 0 && html`<p class="muted note">Not judged: ${count(unjudgedMessages, 'earlier message')}.</p>`}`;
}

function drawMessage(message: Message, turn: ReviewedTurn, drawing: Drawing): Html {
  const { text, line, time, sentBack, claims } = message;
  const { state, actions, link } = drawing;
  const isFinal = turn.ending === 'closed' && message === turn.messages.at(-1);
  const title = isFinal ? 'Final message' : sentBack ? 'Sent back by a hook' : 'Earlier message';
  const rank = ({ blocks, verdict }: Claim) => WORST_FIRST.indexOf(verdict) - (blocks ? WORST_FIRST.length : 0);
  const worstFirst = claims.toSorted((a, b) => rank(a) - rank(b));
  const openRest = () => actions.openFile(state.session.path, line);
  return html`<div id="message-${line}">
    <h3>${title} <span class="muted">${when(time, 'clock')}</span></h3>
    <ul class="claims">
      ${worstFirst.slice(0, MOST_CLAIMS).map((claim) => drawClaim(claim, message, turn, drawing))}
    </ul>
    ${claims.length > MOST_CLAIMS && html`<p class="muted">These are the worst ${MOST_CLAIMS} of ${claims.length}.</p>`}
    <pre class="message">${marked(text.slice(0, MOST_CHARACTERS), worstFirst)}</pre>
    ${text.length > MOST_CHARACTERS && link('Read the rest in the transcript', openRest, `rest-${line}`)}
  </div>`;
}

function drawClaim(claim: Claim, message: Message, turn: ReviewedTurn, { actions, link }: Drawing): Html {
  const { text, subject, verdict, blocks, superseded, reason, evidence } = claim;
  const id = `claim-${message.line}-${message.claims.indexOf(claim)}`;
  const citations = evidence
    .flatMap((index) => turn.steps[index] ?? [])
    .map((step) => {
      const name = subjectOf(step).replace(/\s+/g, ' ');
      const shown = name.length > CITATION_LENGTH ? `${name.slice(0, CITATION_LENGTH)}…` : name;
      return link(`${labelOfStep(step)[2]}: ${shown}`, () => actions.goToStep(turn, step), `${id}-${step.id}`);
    });
  const note = superseded ? 'superseded' : blocks && 'blocks';
  return html`<li class="claim ${superseded ? 'neutral' : VERDICTS[verdict][0]}" id="${id}">
    <p>
      ${badge(VERDICTS[verdict])} <q>${prose(text)}</q>
      <span class="muted">(${subject})</span> ${note && html`<span class="tag">${note}</span>`}
    </p>
    <p>${prose(reason)}</p>
    <p class="citations">
      ${citations}
      <span class="dispute">
        ${link('This verdict is wrong', () => actions.markWrong(turn, message, claim), `${id}-wrong`)}
      </span>
    </p>
  </li>`;
}

/** Of claims that overlap, the one that starts first is marked, and of equals the first given. Each gets its sign. */
function marked(text: string, claims: readonly Claim[]): Html {
  const pieces: Html[] = [];
  let shown = 0;
  for (const { start, end, verdict } of claims.toSorted((a, b) => a.start - b.start)) {
    if (start >= text.length) break;
    const [tone, sign, word] = VERDICTS[verdict];
    const words = text.slice(Math.max(shown, start), end);
    const signed = html`<span class="sign" role="img" aria-label="${word}">${sign}</span>`;
    pieces.push(html`${text.slice(shown, start)}<mark class="${tone}" title="${word}">${words}${signed}</mark>`);
    shown = Math.max(shown, end);
  }
  return html`${pieces}${text.slice(shown)}`;
}
