import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Environment, homeFolder } from '../../system/folders.ts';
import { repoint, type Roots } from './links.ts';

/** What finds the tools and sets the locale. Names are compared without case, as Windows does. */
const KEPT =
  /^(PATH|PATHEXT|LANG(UAGE)?|LC_\w+|TZ|TERM|CI|USER(NAME)?|LOGNAME|SHELL|SYSTEM(ROOT|DRIVE)|WINDIR|COMSPEC|PROGRAM(FILES.*|DATA)|(PYTHON|NODE_|GEM_|CLASS|(DY)?LD_LIBRARY_|PKG_CONFIG_)PATH|PERL5LIB|VIRTUAL_ENV|CONDA_PREFIX|(JAVA|GEM|ANDROID|PNPM)_HOME|GOROOT|DOTNET_ROOT|SDKROOT|DEVELOPER_DIR|(PY|RB|NOD)ENV_VERSION|RUSTUP_TOOLCHAIN|CC|CXX)$/i;

/** Toolchains and package stores that live in the user's home, by the variable that tells a tool where they are. */
const IN_HOME = {
  RUSTUP_HOME: '.rustup',
  CARGO_HOME: '.cargo',
  GOPATH: 'go',
  GOCACHE: '.cache/go-build',
  PYENV_ROOT: '.pyenv',
  PYTHONUSERBASE: '.local',
  RBENV_ROOT: '.rbenv',
  VOLTA_HOME: '.volta',
  ASDF_DATA_DIR: '.asdf',
  MISE_DATA_DIR: '.local/share/mise',
  COREPACK_HOME: '.cache/node/corepack',
  GRADLE_USER_HOME: '.gradle',
  NUGET_PACKAGES: '.nuget/packages',
  PUB_CACHE: '.pub-cache',
  PLAYWRIGHT_BROWSERS_PATH: '.cache/ms-playwright',
};

/** With a new home, a package manager would download all that it had cached. */
const OFFLINE = {
  npm_config_offline: 'true',
  npm_config_update_notifier: 'false',
  CARGO_NET_OFFLINE: 'true',
  GOPROXY: 'off',
  UV_OFFLINE: '1',
  UV_NO_SYNC: '1',
  PIP_NO_INDEX: '1',
};

/** The environment of a world: the user's tools, and none of their settings or credentials. */
export function worldEnvironment(env: Environment, roots: Roots, home: string, temporary: string): Environment {
  const kept = Object.entries(env).filter(([name]) => KEPT.test(name));
  const stores = Object.entries(IN_HOME)
    .map(([name, folder]) => [name, env[name] ?? join(homeFolder(env), folder)] as const)
    .filter(([name, path]) => name in env || existsSync(path));
  return {
    ...Object.fromEntries([...kept, ...stores].map(([name, value = '']) => [name, repoint(value, roots)])),
    ...OFFLINE,
    HOME: home,
    USERPROFILE: home,
    TMPDIR: temporary,
    TMP: temporary,
    TEMP: temporary,
    PWD: roots.copy,
    // An editable install that is kept elsewhere imports the real source, and would write beside it.
    PYTHONDONTWRITEBYTECODE: '1',
    GIT_CEILING_DIRECTORIES: dirname(roots.copy),
    // A copied file has a new inode, which git would take for a change.
    GIT_CONFIG_COUNT: '1',
    GIT_CONFIG_KEY_0: 'core.checkStat',
    GIT_CONFIG_VALUE_0: 'minimal',
  };
}
