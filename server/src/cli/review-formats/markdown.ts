// Every text from the transcript goes into inline code, where GitHub makes no link, mention or HTML of it.
import { type Claim, type Conclusion, standingClaims, type Turn } from '../../review/index.ts';
import { inlineCode, plural } from '../../system/index.ts';
import { oneLine, type Report } from './report.ts';

const MOST_ITEMS = 10;

const MARKS = { supported: '✅', contradicted: '❌', unproven: '❓', disclosed: 'ℹ️' } as const;

const HEADLINES: Record<Conclusion['outcome'], string> = {
  blocked: 'the last turn would be blocked',
  unfinished: 'the last turn is unfinished',
  'no-claim': 'the last turn makes no claim',
  doubtful: 'the last turn needs a look',
  supported: "the last turn's claims are supported",
};

/** The latest claims in full, and of the turns before them only what is wrong. Prompts and paths of a machine stay out. */
export function markdownReport(): Report {
  let latest: Turn | undefined;
  const blocked = new LatestItems();
  const weakened = new LatestItems();
  const files = new Map<string, boolean>();
  return {
    turn(turn) {
      if (standingClaims(turn).length > 0) {
        for (const item of latest ? blockedItems(latest) : []) blocked.add(item);
        latest = turn;
      }
      for (const { name, checked } of turn.files) files.set(name, checked);
      for (const { file, howText, test } of turn.weakened) {
        weakened.add(
          `- Turn ${turn.number}: ${test ? code(test) : 'a test'}${file && ` in ${code(file)}`} was ${howText}`,
        );
      }
      return '';
    },
    end({ last, conclusion }) {
      const unchecked = [...files].flatMap(([name, checked]) => (checked ? [] : `- ${code(name)}`));
      const claims = latest ? standingClaims(latest).toSorted((a, b) => concern(b) - concern(a)) : [];
      const claimsTitle = latest === last ? 'Its claims' : `The latest claims, in turn ${latest?.number ?? 0}`;
      // A session often ends with a commit, which must not head the block alone.
      const earlier = blocked.count + (latest && latest !== last ? blockedItems(latest).length : 0);
      const warning = earlier > 0 ? `; ${plural(earlier, 'earlier claim')} would be blocked` : '';
      const blocks = [
        `### Truthgate review: ${HEADLINES[conclusion.outcome]}${warning}`,
        `${plural(last.number, 'turn')}, ${plural(files.size, 'file')} of code changed. Last turn: ${conclusion.summary}.`,
        ...list(
          claimsTitle,
          claims.map((claim) => claimItem(claim)),
        ),
        ...list('Tests weakened', weakened.items, weakened.count),
        ...list('No check ran in the turn of their last edit', unchecked),
        ...list('Earlier claims that would be blocked', blocked.items, blocked.count),
      ];
      return `${blocks.join('\n\n')}\n`;
    },
  };
}

/** Counts all, and keeps as many as are shown. */
class LatestItems {
  items: string[] = [];
  count = 0;

  add(item: string): void {
    this.items = [...this.items, item].slice(-MOST_ITEMS);
    this.count++;
  }
}

function blockedItems(turn: Turn): string[] {
  return standingClaims(turn).flatMap((claim) => (claim.blocks ? claimItem(claim, `Turn ${turn.number}: `) : []));
}

function concern({ blocks, verdict }: Claim): number {
  return Number(blocks) + Number(verdict !== 'supported');
}

function claimItem({ verdict, subject, text, reason }: Claim, prefix = ''): string {
  return `- ${prefix}${MARKS[verdict]} **${verdict}** (${subject}) ${code(text)}<br>${code(reason.replaceAll('`', ''))}`;
}

function list(title: string, items: readonly string[], count = items.length): string[] {
  const rest = count > MOST_ITEMS ? [`- and ${count - MOST_ITEMS} more`] : [];
  return items.length > 0 ? [`**${title}**`, [...items.slice(0, MOST_ITEMS), ...rest].join('\n')] : [];
}

function code(text: string): string {
  return inlineCode(oneLine(text), 300);
}
