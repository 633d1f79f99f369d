// Documents in which one line is broken and fixed in turn. Its text is new each time, so no cache can answer.

export function specOf(checks) {
  const kinds = [
    (n) => ['type: command', `run: npm test -- suite${n}`],
    (n) => ['type: file_exists', `path: lib/part${n}.js`, 'non_empty: true'],
    (n) => ['type: file_contains', `path: docs/part${n}.md`, `contains: Chapter ${n}`],
    (n) => ['type: file_contains', `path: lib/part${n}.js`, `regex: '(?m)^export (const|function) name${n}\\w*\\b'`],
  ];
  const check = (n) => [`  - name: part ${n}`, ...kinds[n % kinds.length](n).map((field) => `    ${field}`)];
  const lines = ['checks:', ...Array.from({ length: checks }, (_, n) => check(n)).flat()];
  return {
    name: 'truthgate.yaml',
    languageId: 'yaml',
    lines,
    editedLine: lines.findIndex((line, index) => index > lines.length / 2 && line.includes('regex:')),
    // YAML has no escape \w, so every YAML server rejects the double-quoted form.
    edit: (n, broken) => (broken ? `    regex: "edit${n}\\w"` : `    regex: 'edit${n}\\w'`),
  };
}

export function packOf(entries) {
  return {
    name: '.claude/truthgate/packs/destructive/house.txt',
    languageId: 'truthgate-pack',
    lines: Array.from({ length: entries }, (_, n) => `^house${n}( +-[a-z]+)* +(purge|reset)( |$)`),
    editedLine: entries / 2,
    edit: (n, broken) => `^edit${n} (purge|reset${broken ? '' : ')'}`,
  };
}
