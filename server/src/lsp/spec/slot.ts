import {
  type CheckType,
  type MappingEntry,
  isCheckType,
  type Mapping,
  scalarOf,
  type SpecDocument,
} from '../../gate/index.ts';
import type { Span } from '../../system/index.ts';
import type { OpenDocument } from '../language.ts';

/** The place of the key or value that is being typed. */
export interface Slot {
  readonly document: OpenDocument;
  /** What a completion replaces. */
  readonly span: Span;
  /** Read with a stand-in for that text, so its offsets past the cursor are not the document's. */
  readonly spec: SpecDocument;
  readonly mapping: Mapping;
  readonly entry: MappingEntry;
  /** Otherwise the mapping is the spec itself. */
  readonly isInCheck: boolean;
}

export function typeAt({ mapping }: Slot): CheckType | undefined {
  const type = scalarOf(mapping, 'type')?.text;
  return isCheckType(type) ? type : undefined;
}
