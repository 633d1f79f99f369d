export interface Makefile {
  readonly rules: ReadonlyMap<string, Rule>;
  readonly variables: ReadonlyMap<string, string>;
  /** It holds nothing but comments, variables that are set once, and rules for named targets. */
  readonly isSimple: boolean;
}

export interface Rule {
  readonly prerequisites: string[];
  readonly lines: string[];
}

// Variables that double each other would otherwise grow without bound.
const MOST_EXPANSIONS = 8;
const LONGEST_LINE = 20_000;

/** Reads the rules and variables of a Makefile. Both sides of a conditional count, and nothing is included. */
export function readMakefile(text: string): Makefile {
  const rules = new Map<string, Rule>();
  const variables = new Map([['MAKE', 'make']]);
  let isSimple = !/\$[({](shell|error|eval)\b|\b(SHELL|SHELLFLAGS|MAKEFLAGS)\b/.test(text);
  let current: Rule[] = [];

  for (const line of text.replace(/\\\r?\n\t?/g, ' ').split(/\r?\n/)) {
    if (line.startsWith('\t')) {
      for (const rule of current) rule.lines.push(line.slice(1));
      continue;
    }
    const statement = line.replace(/#.*/, '').trim();
    const [, name, operator, value = ''] = /^(?:export +)?([\w.-]+)\s*([:?+]*)=(.*)$/.exec(statement) ?? [];
    const [, targets, rest = ''] = /^([^:=]+)::?(.*)$/.exec(statement) ?? [];
    if (name !== undefined) {
      // The environment can override `?=`.
      if (variables.has(name) || operator === '?' || name.startsWith('.')) isSimple = false;
      variables.set(name, `${operator === '+' ? (variables.get(name) ?? '') : ''} ${value}`.trim());
    } else if (targets !== undefined) {
      const [prerequisites = '', ...inline] = rest.split(';');
      if (/[%$]|^\.(?!PHONY|SILENT)/.test(targets) || /[=:]/.test(prerequisites)) isSimple = false;
      current = wordsIn(expand(targets, variables)).map((target) => {
        const rule = rules.get(target) ?? { prerequisites: [], lines: [] };
        rule.prerequisites.push(...wordsIn(expand(prerequisites, variables)));
        if (inline.length > 0) rule.lines.push(inline.join(';'));
        rules.set(target, rule);
        return rule;
      });
    } else if (statement !== '') {
      isSimple = false;
    }
  }
  return { rules, variables, isSimple };
}

/** Fills in the variables that are known, and leaves `$$` and the rest as they are. */
export function expand(text: string, variables: Makefile['variables'], depth = 0): string {
  if (depth === MOST_EXPANSIONS || text.length > LONGEST_LINE) return text;
  const expanded = text.replace(
    /\$\$|\$(?:[({]([\w.-]+)[)}]|([@<^]))/g,
    (whole, name?: string, sign?: string) => variables.get(name ?? sign ?? '') ?? whole,
  );
  return expanded === text ? text : expand(expanded, variables, depth + 1);
}

function wordsIn(text: string): string[] {
  return text.split(/[\s|]+/).filter(Boolean);
}
