import { hasAny, type Suggestion, textOf } from './project.ts';

const MAKEFILES = ['GNUmakefile', 'makefile', 'Makefile'];
const MAKE_TARGETS = ['test', 'tests', 'check', 'lint'];

export function cargoChecks(folder: string): Suggestion[] {
  if (!hasAny(folder, 'Cargo.toml')) return [];
  const isWorkspace = /^\s*\[workspace\]/m.test(textOf(folder, 'Cargo.toml'));
  return [{ name: 'Rust tests pass', run: isWorkspace ? 'cargo test --workspace' : 'cargo test' }];
}

export function goChecks(folder: string): Suggestion[] {
  if (!hasAny(folder, 'go.mod')) return [];
  return [
    { name: 'Go tests pass', run: 'go test ./...' },
    { name: 'go vet finds nothing', run: 'go vet ./...' },
  ];
}

export function makeChecks(folder: string): Suggestion[] {
  // Make reads only the first of these that it finds.
  const makefile = MAKEFILES.filter((name) => hasAny(folder, name)).slice(0, 1);
  const rules = textOf(folder, ...makefile).matchAll(/^([^\s#:=][^#:=\n]*)::?(?![:=])/gm);
  const targets = Array.from(rules).flatMap(([, names = '']) => names.split(/\s+/));
  return MAKE_TARGETS.filter((target) => targets.includes(target)).map((target) => ({
    name: `make ${target} passes`,
    run: `make ${target}`,
  }));
}
