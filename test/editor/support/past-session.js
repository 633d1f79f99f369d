/** The files, relative to a home folder, of a Claude Code session in `folder` that ran one command. */
export function pastSession(folder, command) {
  const record = (type, content) =>
    JSON.stringify({ type, cwd: folder, timestamp: '2026-01-05T10:00:00Z', message: { role: type, content } });
  const transcript = [
    record('user', 'Tidy up.'),
    record('assistant', [{ type: 'tool_use', id: 'a', name: 'Bash', input: { command } }]),
    record('user', [{ type: 'tool_result', tool_use_id: 'a', content: '' }]),
    record('assistant', [{ type: 'text', text: 'Shall I go on?' }]),
  ];
  return { [`.claude/projects/${folder.replace(/[^a-z\d]/gi, '-')}/session.jsonl`]: `${transcript.join('\n')}\n` };
}
