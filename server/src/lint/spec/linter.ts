import { MISTAKE_CODES, pathTo } from '../../gate/index.ts';
import { LIMITS } from '../../system/index.ts';
import { type Finding, runRules } from '../finding.ts';
import type { Linter } from '../linter.ts';
import { lintedSpecOf, specOf } from './linted-spec.ts';
import { bashSyntax } from './rules/bash-syntax.ts';
import { commandCannotFail } from './rules/command-cannot-fail.ts';
import { commentInValue } from './rules/comment-in-value.ts';
import { curlyQuotes } from './rules/curly-quotes.ts';
import { duplicateName } from './rules/duplicate-name.ts';
import { eatenEscape } from './rules/eaten-escape.ts';
import { emptyContains } from './rules/empty-contains.ts';
import { ignoredFailure } from './rules/ignored-failure.ts';
import { missingPath } from './rules/missing-path.ts';
import { pathAlwaysExists } from './rules/path-always-exists.ts';
import { regexAlwaysMatches } from './rules/regex-always-matches.ts';
import { regexAnyContent } from './rules/regex-any-content.ts';
import { regexAnyWord } from './rules/regex-any-word.ts';
import { regexBacktracking } from './rules/regex-backtracking.ts';
import { regexCarriageReturn } from './rules/regex-carriage-return.ts';
import { regexDeadAlternative } from './rules/regex-dead-alternative.ts';
import { regexFileAnchor } from './rules/regex-file-anchor.ts';
import { regexForeignSyntax } from './rules/regex-foreign-syntax.ts';
import { regexInLiteral } from './rules/regex-in-literal.ts';
import { regexLiteralBrackets } from './rules/regex-literal-brackets.ts';
import { regexMisplacedBoundary } from './rules/regex-misplaced-boundary.ts';
import { regexNegativeLookaround } from './rules/regex-negative-lookaround.ts';
import { regexNeverMatches } from './rules/regex-never-matches.ts';
import { trailingNewline } from './rules/trailing-newline.ts';
import { unexpandedWord } from './rules/unexpanded-word.ts';
import { unknownType } from './rules/unknown-type.ts';
import { unquotedValue } from './rules/unquoted-value.ts';

const RULES = [
  unknownType,
  duplicateName,
  missingPath,
  pathAlwaysExists,
  emptyContains,
  commandCannotFail,
  ignoredFailure,
  unexpandedWord,
  bashSyntax,
  regexAlwaysMatches,
  regexAnyContent,
  regexAnyWord,
  regexNeverMatches,
  regexCarriageReturn,
  regexDeadAlternative,
  regexNegativeLookaround,
  regexFileAnchor,
  regexBacktracking,
  regexForeignSyntax,
  regexLiteralBrackets,
  regexMisplacedBoundary,
  regexInLiteral,
  eatenEscape,
  unquotedValue,
  curlyQuotes,
  commentInValue,
  trailingNewline,
];

export const specLinter: Linter = {
  codes: [...MISTAKE_CODES, ...RULES.map(({ code }) => code)],
  limitBytes: LIMITS.specBytes,
  hasTrailingComments: true,
  lint(source, prove) {
    const spec = lintedSpecOf(source, prove);
    const mistakes = spec.document.mistakes.map(({ fixes = [], ...mistake }): Finding => ({
      ...mistake,
      fixes,
      severity: 'error',
      fatal: true,
    }));
    return [...mistakes, ...runRules(RULES, spec)];
  },
  startOfField: (source, offset) => pathTo(specOf(source).tree, offset).at(-1)?.entry?.keySpan.start ?? offset,
};
