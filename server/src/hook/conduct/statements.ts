import type { Packs } from '../../packs/index.ts';
import { type Passage, sentenceAround, writtenOf } from '../prose/passage.ts';
import type { Found } from '../prose/scan.ts';
import { entriesOf } from '../transcript/entries.ts';
import type { TranscriptEntry } from '../transcript/entry.ts';
import type { Transcript } from '../transcript/transcript.ts';
import type { Remarks } from './remarks.ts';
import { wasShown } from './seen.ts';

const WORD = /[\w\u00c0-\u024f\u0370-\u1fff\u3040-\ud7ff]+/g;

/** Words that begin alike are taken for one word, which spares us a stemmer for each language. */
const STEM_LENGTH = 5;

/** The results of these hold the user's answers and the plan that they approved. */
const DIALOGUE_TOOLS = ['AskUserQuestion', 'ExitPlanMode'];

/** People recall in their own words. */
const SHARE_RECALLED = 0.5;

/** Whether what a message recalls, in its sentence or in a quotation, was really said earlier. */
export function wasSaid(recall: Found, transcript: Transcript, remarks: Remarks): boolean {
  const candidates = [restOfSentence(recall), ...remarks.quotations.map(writtenOf)];
  const statements = candidates.map((text) => stemsOf(text, remarks.packs)).filter((stems) => stems.length > 0);
  // "As we discussed." recalls nothing that could be looked up.
  if (statements.length === 0) return true;

  const recollection = writtenOf(recall).toLowerCase();
  for (const entry of entriesOf(transcript)) {
    const said = spokenIn(entry).toLowerCase();
    // This very message may be on disk already, and so may a draft of it that was blocked.
    if (entry.kind === 'remark' && said.includes(recollection)) continue;
    if (statements.some((stems) => holdsShare(said, stems, SHARE_RECALLED))) return true;
  }
  return false;
}

/** Whether one source holds all the names and numbers of a citation. A bare "[2]" has only its sentence to go by. */
export function isSourcedCitation(citation: Found, transcript: Transcript, { packs }: Remarks): boolean {
  const names = writtenOf(citation).match(/[A-ZÀ-Þ][^\s,.;()]+|\d[\w./-]{2,}\w/g) ?? [];
  const keys = names.length > 0 ? names.map((name) => name.toLowerCase()) : stemsOf(restOfSentence(citation), packs);
  return wasShown(transcript, (text) => holdsShare(text.toLowerCase(), keys, names.length > 0 ? 1 : SHARE_RECALLED));
}

function spokenIn(entry: TranscriptEntry): string {
  if ('text' in entry) return entry.text;
  return (entry.kind === 'tool' && DIALOGUE_TOOLS.includes(entry.name) && entry.result()?.output) || '';
}

function restOfSentence(words: Passage): string {
  const sentence = sentenceAround(words);
  return `${writtenOf({ ...sentence, end: words.start })} ${writtenOf({ ...sentence, start: words.end })}`;
}

function stemsOf(text: string, packs: Packs): string[] {
  const common = new Set(
    packs
      .section('common_word')
      .findAll(text)
      .map((hit) => hit.text),
  );
  const words = (text.match(WORD) ?? []).filter((word) => !common.has(word) && /\d|.../.test(word));
  return [...new Set(words.map((word) => word.toLowerCase().slice(0, STEM_LENGTH)))];
}

function holdsShare(text: string, parts: readonly string[], share: number): boolean {
  return parts.filter((part) => text.includes(part)).length >= parts.length * share;
}
