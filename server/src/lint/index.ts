// Turns the text of a spec or a pack into findings and fixes. One rule is one file.
// It runs none of the project's commands, and a half-typed document never throws.
export { findDocuments, hasDefaultSpecName, type LintedFile, lintFile } from './files.ts';
export { type Finding, isLevel, LEVELS, type Levels, SEVERITIES, unreadableFile } from './finding.ts';
export { type DocumentKind, isTooLarge, lint, LINTERS } from './lint.ts';
export type { LintSource } from './linter.ts';
export { illustrate } from './pack/illustrate.ts';
export { readPackSource, sectionOfEntry } from './pack/linted-pack.ts';
export { type ProofPass, type ProofResults, startPass, withinPass } from './proofs.ts';
export { silencingFixes } from './silencing.ts';
export { illustrateRegex } from './spec/illustrate.ts';
export { specOf } from './spec/linted-spec.ts';
export { leadingFlags } from './spec/repairs.ts';
