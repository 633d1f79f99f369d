import type { WrittenFile } from '../../transcripts/items.ts';

const NUMBERED_LINE = /^(\d+)(?:: |\| |:$)(.*)$/gm;
const TOTAL = /^\(End of file - total (\d+) lines\)$/m;

/** What files held, as far as the session's reads and writes tell. OpenCode does not record what a write replaced. */
export class FileTexts {
  private readonly texts = new Map<string, string | undefined>();

  of(path: string): string | undefined {
    return this.texts.get(path);
  }

  /** Only a read of the whole file counts. */
  noteRead(path: string, output: string): void {
    const lines = Array.from(output.matchAll(NUMBERED_LINE), ([, , line]) => line);
    if (String(lines.length) === TOTAL.exec(output)?.[1]) this.texts.set(path, `${lines.join('\n')}\n`);
  }

  noteWrite(path: string, { rewrite, replacements = [], isDeleted, movedTo }: WrittenFile): void {
    let text = isDeleted || movedTo ? undefined : (rewrite?.().after ?? this.of(path));
    for (const { before, after } of replacements) {
      text = before && text?.includes(before) ? text.replace(before, () => after) : undefined;
    }
    this.texts.set(path, text);
  }
}
