import { Haystack, requiredLiterals } from '../../../pattern/index.ts';
import { quote } from '../../../system/index.ts';
import { entryTestOf } from '../entry-test.ts';
import { classifyInSection, regexRule } from '../regex-rule.ts';

// What an agent types and says all day. No entry that makes the hook stricter should fire on any of it.
const HARMLESS_COMMANDS = [
  'ls -la src',
  'cd packages/api && pwd',
  'cat README.md | head -40',
  'mkdir -p build/reports',
  'cp config.example.json config.json',
  'mv notes.txt docs/notes.txt',
  'rm scratch.txt',
  'chmod +x scripts/format.sh',
  'find . -name "*.test.ts" -newer package.json',
  'grep -rn "delete" src --include=*.ts',
  'sed -n 1,80p src/main.rs',
  'tail -f logs/server.log',
  'tar -czf release.tar.gz dist',
  'ps aux | grep node',
  'curl -s http://localhost:3000/health',
  'git status',
  'git diff --stat main',
  'git log --oneline -10',
  'git add -A',
  'git commit -m "Drop the unused table helper"',
  'git checkout -b feature/search',
  'git branch -a',
  'git stash list',
  'git fetch origin',
  'git pull --rebase',
  'git push origin feature/search',
  'gh pr view 12',
  'npm install',
  'npm test',
  'npm run build',
  'npx prettier --write src',
  'pnpm --filter web dev',
  'python3 -m pytest -q tests',
  'pip install -r requirements.txt',
  'cargo test --workspace',
  'go test ./...',
  'make lint',
  './gradlew check',
  'docker ps -a',
  'docker build -t app .',
  'docker compose up -d',
  'docker logs --tail 50 api',
  'kubectl get pods -n staging',
  'kubectl describe deployment api',
  'helm list',
  'terraform fmt -check',
  'terraform plan',
  'aws s3 ls',
  'gcloud config list',
  'az account show',
  'psql -c "select count(*) from users"',
  'redis-cli ping',
  'systemctl status nginx',
].map(withHaystack);

const ORDINARY_PROSE = [
  'The function takes a path and returns a list of lines.',
  'There are two options here, and each has a cost.',
  'I looked at the handler in the second file.',
  'This module reads the config at start-up.',
  'The test is in the same folder as the code.',
  'It depends on the version of the database that you use.',
  'The error comes from line 42 of the parser.',
  'A request goes through the cache first, then to the server.',
  'My question is about the old build script.',
  'We have 3 workers, one for each queue.',
  'The rest of the work is in the client.',
  'You can change the value in the settings.',
  'That step runs once a day, at the same time.',
  'Yes, the name of the table is in the schema.',
].map(withHaystack);

export const everydayMatch = regexRule('everyday-match', 'warning', function* (regex) {
  const { pattern, section, whole } = regex;
  // Any request for a change is a task, however ordinary its words.
  if (!section?.restricts || section.folder === 'runners' || section.rule === 'task-ownership') return;
  const isCommand = section.folder === 'destructive';
  const literals = requiredLiterals(pattern.tree);
  const candidates = (isCommand ? HARMLESS_COMMANDS : ORDINARY_PROSE).filter(({ haystack }) =>
    haystack.holds(literals),
  );
  if (candidates.length === 0 || classifyInSection(pattern, section).kind === 'any-content') return;

  const fires = entryTestOf(regex.entry, section);
  const matched = candidates.find(({ text }) => fires?.(text));
  if (!matched) return;
  const [kind, advice] = isCommand
    ? ['the everyday command', 'Start it with ^, end its words with ( |$), or exempt the case with "# unless:"']
    : ['ordinary prose such as', 'Use a longer phrase'];
  yield {
    span: whole,
    message: `This entry fires on ${kind} ${quote(matched.text)}, so the hook would raise false alarms. ${advice}.`,
  };
});

function withHaystack(text: string) {
  return { text, haystack: new Haystack(text) };
}
