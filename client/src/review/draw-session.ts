import { basename } from 'node:path';
import type { Conclusion, ReviewedTurn } from '../../../server/src/lsp/protocol.ts';
import { OUTCOMES as BLOCK_OUTCOMES } from '../hook/blocks.ts';
import { banner, html, type Html, prose } from '../pages/html.ts';
import { drawMessages } from './draw-messages.ts';
import { drawWork } from './draw-work.ts';
import { type Drawing, turnId } from './session-state.ts';
import { badge, count, OUTCOMES, UNTITLED, when } from './words.ts';

const HEADLINES: Record<Conclusion['outcome'], string> = {
  blocked: 'The last turn would be blocked',
  doubtful: 'The last turn needs a look',
  unfinished: 'The last turn has not ended with a message to judge',
  'no-claim': 'The last turn makes no claim',
  supported: "The last turn's claims are supported",
};

/** The answer first, and then the turns, newest first. */
export function drawSession(drawing: Drawing): Html {
  const { state, actions, link } = drawing;
  const { session, summary, error } = state;
  const failure = error !== undefined && banner('bad', 'The session cannot be read', [error]);
  if (!summary) return failure || html`<p class="muted" role="status">Reading the session…</p>`;

  const turns = [...state.turns.values()].sort((a, b) => b.number - a.number);
  const gapAfter = (turn: ReviewedTurn, index: number) => {
    const missing = turn.number - 1 - (turns[index + 1]?.number ?? 0);
    const show = () => actions.showTurnsUpTo(turn.number - 1);
    const label = `Show earlier turns (${missing} more)`;
    return missing > 0 && html`<p class="gap">${link(label, show, `before-${turn.number}`)}</p>`;
  };
  return html`<header>
      <h1 id="top" tabindex="-1">${summary.title || UNTITLED}</h1>
      <p class="muted">
        ${basename(session.folder)} · ${count(summary.total, 'turn')} ·
        ${link('Open transcript', () => actions.openFile(session.path), 'transcript')}
      </p>
      <div role="status">${failure || answer(turns, summary.total)}</div>
      ${summary.problems.length > 0 && banner('doubtful', 'The config or a pack has faults', summary.problems.map(prose))}
    </header>
    ${turns.map((turn, index) => [drawTurn(turn, drawing), gapAfter(turn, index)])}`;
}

function answer([last, ...earlier]: readonly ReviewedTurn[], total: number): Html | false {
  if (!last) return false;
  const [tone] = OUTCOMES[last.outcome];
  const blocked = earlier.filter(({ outcome }) => outcome === 'blocked').length;
  const weakened = earlier.filter((turn) => turn.weakened.length > 0).length;
  const findings = [blocked > 0 && `${blocked} would be blocked`, weakened > 0 && `${weakened} weakened a test`];
  const among = `${count(earlier.length, 'earlier turn')}${earlier.length < total - 1 ? ' shown' : ''}`;
  const before = findings.some(Boolean) ? ` Of the ${among}, ${findings.filter(Boolean).join(' and ')}.` : '';
  const summary = last.summary.replace(/^./, (letter) => letter.toUpperCase());
  return banner(tone === 'neutral' ? 'doubtful' : tone, HEADLINES[last.outcome], [`${summary}.${before}`]);
}

function drawTurn(turn: ReviewedTurn, drawing: Drawing): Html {
  const { number, prompt, time, outcome, summary, ending } = turn;
  const isOpen = drawing.state.openTurns.has(number);
  const [tone, sign, word] = OUTCOMES[outcome];
  const label = outcome === 'unfinished' && ending === 'interrupted' ? 'Interrupted' : word;
  const rest = summary.split(', ').filter((part) => part !== label.toLowerCase());
  const heading = html`<span class="muted turn-number">Turn ${number}</span>
    ${badge([tone, sign, label])}
    <span class="prompt">${prompt}</span>
    <span class="muted tally">${rest.join(', ')}</span>
    <span class="muted time" title="${when(time)}">${when(time, 'clock')}</span>`;
  return html`<section class="turn" id="${turnId(number)}-section">
    <h2>${drawing.expander(heading, isOpen, () => drawing.actions.toggleTurn(turn), turnId(number))}</h2>
    ${
      isOpen &&
      html`${drawBlock(turn, drawing)}
        <div class="sides">
          <div class="said">${drawMessages(turn, drawing)}</div>
          <div class="did">${drawWork(turn, drawing)}</div>
        </div>`
    }
  </section>`;
}

function drawBlock({ number }: ReviewedTurn, { state: { origin } }: Drawing): Html | false {
  if (origin?.turn !== number) return false;
  const { verdict, rules, time, kind, text, reason } = origin.block;
  return banner(
    verdict === 'warn' ? 'doubtful' : 'bad',
    `${BLOCK_OUTCOMES[verdict]}: ${rules.join(', ')}, ${when(time)}`,
    [kind !== 'message' && html`<code>${text}</code>`, prose(reason)],
  );
}
