import { blank } from '../shell/index.ts';

/** Puts spaces in place of the comments, and of what is inside the strings. */
export function bareSql(script: string): string {
  // The body of a `DO` block runs at once, so it stays. Any other text between dollar signs is a string.
  const tokens =
    /\bdo\s+(\$\w*\$)[^]*?(?:\1|$)|(\$\w{0,40}\$)[^]*?(?:\2|$)|(?<=\be)'[^'\\]*(?:\\[^][^'\\]*)*'?|'[^']*'?|"[^"]*"?|--.*|\\q?echo .*|\/\*[^]*?(?:\*\/|$)/gi;
  return script.replace(tokens, (token, tag: string | undefined) => {
    if (tag === undefined) return blankSqlToken(token);
    const body = token.replaceAll(tag, blank(tag)).replace(/'[^']*'?|--.*/g, blank);
    return body.replace(/\b(do|begin|then|loop)\b/gi, (keyword) => ';'.padEnd(keyword.length));
  });
}

export function bareMySql(script: string): string {
  const tokens = /'[^'\\]*(?:\\[^][^'\\]*)*'?|"[^"\\]*(?:\\[^][^"\\]*)*"?|`[^`]*`?|(?:--|#).*|\/\*[^]*?(?:\*\/|$)/g;
  // MySQL runs the content of a comment that starts with an exclamation mark.
  return script.replace(tokens, (token) =>
    token.startsWith('/*!') ? token.replace(/^\/\*!\d*|\*\/$/g, blank) : blankSqlToken(token),
  );
}

/** The starts of the DROP and TRUNCATE statements that a script builds in strings and then runs. */
export function builtStatements(script: string, bare: string, { outputRuns }: { outputRuns: boolean }): string[] {
  const runners = String.raw`exec(?:ute)?(?: immediate)?|sp_executesql|sp_msforeachtable|prepare \w+ from`;
  const printers = outputRuns || /\\gexec\b/.test(bare) ? '|select' : '';
  const strings = new RegExp(
    String.raw`\b(?:${runners}${printers})[\s(]{0,40}(?:(?:format|concat)\( ?)?n?'( *)'`,
    'dgi',
  );
  return Array.from(bare.matchAll(strings), (match) => script.slice(...(match.indices?.[1] ?? [0, 0])))
    .filter((text) => /^\s*(drop|truncate)\s/i.test(text))
    .map((text) => text.replace(/ $/, ' …'));
}

/** A quoted name stays, so that an `allow/` entry can tell one table from another. */
function blankSqlToken(token: string): string {
  return /^["`]\w+["`]$/.test(token) ? token : blank(token);
}

/** Leaves out the statements in the body of a trigger or a procedure, and changes to rows that are rolled back. */
export function withEffect(statements: readonly string[]): string[] {
  const kept: string[] = [];
  let transaction: string[] | undefined;
  let body: string[] | undefined;
  for (const statement of statements) {
    if (body) {
      if (/^end\b(?! (if|loop|case|while|repeat))/i.test(statement)) body = undefined;
      else body.push(statement);
    } else if (/^(delimiter \S+ )?create (\S+ ){0,3}(trigger|procedure|function) .*\bbegin\b/i.test(statement)) {
      body = [];
    } else if (/^(begin( transaction| tran| work)?|start transaction)$/i.test(statement)) {
      transaction ??= [];
    } else if (transaction && /^rollback( transaction| tran| work)?$/i.test(statement)) {
      transaction = undefined;
    } else if (transaction && /^(delete|update|insert|select) /i.test(statement)) {
      transaction.push(statement);
    } else {
      // Any other statement may commit, as MySQL's definitions do.
      for (const pending of transaction ?? []) kept.push(pending);
      transaction = undefined;
      kept.push(statement);
    }
  }
  // What is never closed may have been misread.
  return kept.concat(transaction ?? [], body ?? []);
}

/** Leaves out what the statements do to a temporary table that they have made. */
export function withoutTemporaryTables(statements: readonly string[]): string[] {
  const made = new Set<string | undefined>();
  return statements.filter((statement) => {
    const created = /^create temp(?:orary)? table (?:if not exists )?(\w+)/i.exec(statement)?.[1];
    if (created) made.add(created);
    const emptied = /^(?:drop table(?: if exists)?|truncate(?: table)?|delete from) (\w+)$/i.exec(statement)?.[1];
    // A second DROP would reach a permanent table of the same name.
    return !(/^drop/i.test(statement) ? made.delete(emptied) : made.has(emptied));
  });
}

/** Empties each subquery, so that its WHERE is not taken for that of the statement around it. */
export function withoutSubqueries(statement: string): string {
  let result = '';
  let from = 0;
  let depth = 0;
  for (const { 0: token, index } of statement.matchAll(/\( ?select\b|[()]/gi)) {
    if (depth === 0 && token.length > 1) result += statement.slice(from, index + token.length);
    if (token !== ')') depth += depth > 0 || token.length > 1 ? 1 : 0;
    else if (depth > 0 && --depth === 0) from = index;
  }
  return depth === 0 ? result + statement.slice(from) : statement;
}
