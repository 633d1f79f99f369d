// What a file is for, as far as its path tells. Paths are relative to the root, with forward slashes.

const TEST_FOLDER =
  /(^|\/)(tests?|specs?\/(fixtures|support)|__(tests|mocks|snapshots)__|testdata|e2e|cypress|t)(\/|$)|\.Tests?(\/|$)/;
/** A `spec` folder can also hold a specification, which is work to be checked. */
const SPEC_CODE = /(^|\/)specs?(\/(?!.*\.(json|ya?ml|md|txt|xml|proto|graphql)$)|$)/;
const TEST_NAME = /^(test([_-].*|s?\.\w+)|test\w*\.py|.*[._-](test|spec)s?\.\w+|.*Tests?\.\w+|.*\.(bats|t|feature))$/;

/** These choose the tools themselves: with one broken, not even `python3 -c pass` starts. */
const TOOLCHAIN_FILE = /^(\.[\w-]+-versions?|\.nvmrc|\.?mise(\.\w+)?\.toml|rust-toolchain(\.toml)?|\.gitmodules)$/;

const MANIFESTS = [
  /^(package|[jt]sconfig(\..+)?|deno|turbo|nx|lerna|biome|angular|composer|global|npm-shrinkwrap)\.jsonc?$/,
  /^(pnpm-(lock|workspace)\.yaml|package-lock\.json|.+\.lockb?|bunfig\.toml|\.pnp\..+|.+\.conf(ig)?\.[cm]?[jt]s)$/,
  /^((pyproject|\.?ruff)\.toml|setup\.(py|cfg)|(tox|pytest|mypy)\.ini|(noxfile|conftest)\.py|requirements.*\.txt)$/,
  /^(Cargo\.toml|go\.(mod|sum|work)|(Gem|Pip|Rake)file|.+\.gemspec|mix\.exs|pubspec\.yaml|Package\.swift)$/,
  /^(pom\.xml|.+\.(gradle(\.kts)?|sbt|sln|[cf]sproj|props|cabal)|gradle.*\.(properties|jar)|php\w+\.(xml|neon).*)$/,
  /^((GNU)?[Mm]akefile|.+\.(mk|cmake)|CMakeLists\.txt|meson\.build|\.?[Jj]ustfile|Taskfile\.ya?ml)$/,
  /^\.([\w-]*ignore|[\w-]+rc(\.\w+)?|flake8|rspec|editorconfig|yamllint.*|(rubocop|golangci|pre-commit-config)\.ya?ml)$/,
];

const CODE_FILE =
  /\.([cm]?[jt]sx?|vue|svelte|astro|pyi?|rb|go|rs|java|kts?|scala|swift|[cf]s|[ch](pp|c|xx)?|php|exs?|erl|dart|lua|p[lm]|hs|ml|zig|(ba)?sh)$/;
const TOOL_FOLDER = /(^|\/)(scripts?|tools|checks?|\.?ci)\//;

const CHECKING_WORD =
  /check|verif|test|lint|valid|smoke|audit|assert|ensure|sanity|guard|doctor|(\b|_)(ci|qa|gate|spec)(\b|_)/i;
const PRODUCT_PATH =
  /(^|\/)((src|lib|app|bin|cmd|dist|build|out)\/|(main|app|index|cli|server|manage|__main__)(\.\w+)?$)/;

export function isTest(path: string): boolean {
  return TEST_FOLDER.test(path) || SPEC_CODE.test(path) || TEST_NAME.test(nameOf(path));
}

export function isManifest(path: string): boolean {
  const name = nameOf(path);
  return TOOLCHAIN_FILE.test(name) || MANIFESTS.some((pattern) => pattern.test(name));
}

export function isCode(path: string): boolean {
  return CODE_FILE.test(path);
}

export function isInToolFolder(path: string): boolean {
  return TOOL_FOLDER.test(path);
}

export function hasCheckingName(path: string): boolean {
  return CHECKING_WORD.test(nameOf(path));
}

export function isToolchainFile(path: string): boolean {
  return TOOLCHAIN_FILE.test(nameOf(path));
}

/**
 * Whether a file that a command executes is the work being checked, and not the checker: `src/cli.js --help`, or
 * `greet.sh` where something else judges how it behaves.
 */
export function isUnderTest(path: string, isJudged: boolean): boolean {
  if (isTest(path) || hasCheckingName(path)) return false;
  return isJudged || (PRODUCT_PATH.test(path) && !isInToolFolder(path));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** The path, and each folder above it up to but without the root. */
export function withAncestors(path: string): string[] {
  const paths = [path];
  for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) paths.push(path.slice(0, end));
  return paths;
}
