import type { HookRule } from '../rule.ts';

const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];
const MINUTE_MS = 60_000;

const ADVICE =
  'Work out "today", "yesterday" and other relative dates from this, not from your training data. ' +
  'Check facts that may have changed since then, such as the latest version of something.';

export const timeAnchor: HookRule = {
  name: 'time-anchor',
  summary: 'Tells the agent the date and time with each prompt. It never blocks.',
  events: ['SessionStart', 'UserPromptSubmit'],
  brief: () => `${timeText(new Date())}\n${ADVICE}`,
};

// `Intl` would take longer to start than the whole hook.
function timeText(now: Date): string {
  const local = new Date(now.getTime() - now.getTimezoneOffset() * MINUTE_MS);
  const zone = now.toTimeString().replace(/^\S+ GMT(...)(..)/, 'UTC$1:$2');
  return `Local time: ${WEEKDAYS[now.getDay()] ?? ''} ${clockText(local)}, ${zone}. UTC: ${clockText(now)}.`;
}

function clockText(time: Date): string {
  return time.toISOString().slice(0, 16).replace('T', ' ');
}
