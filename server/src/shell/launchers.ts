/** How a program that starts another command is called. Lists of options are separated by spaces. */
export interface Launcher {
  /** Its options that take a value. */
  readonly valued?: string;
  /** How many operands of its own stand before the command, such as the host for `ssh`. */
  readonly operands?: number;
  /** Its options whose value is a script. */
  readonly script?: string;
  /** Its options that name the folder to run in. */
  readonly folder?: string;
  /** Its options with which it runs nothing. */
  readonly idle?: string;
  /**
   * The rest of the line is the command's words, unless this says that it is joined into a `script`, that only what
   * follows the `dashes` counts, or that `none` of it is a command.
   */
  readonly rest?: 'script' | 'dashes' | 'none';
  /** Its option that names the program, whose arguments the rest then is. */
  readonly program?: string;
  /** What stands in place of the dashes. */
  readonly marker?: RegExp;
  /** Given no command, it reads a script from its input. */
  readonly shell?: boolean;
  /** It uses up its input, so the command does not see it. */
  readonly readsInput?: boolean;
  readonly remote?: boolean;
  readonly changesUser?: boolean;
  /** It does work of its own too, as `find` does. */
  readonly alongside?: boolean;
}

const PLAIN: Launcher = {};
const AFTER_DASHES: Launcher = { rest: 'dashes' };
const REMOTE_AFTER_DASHES: Launcher = { rest: 'dashes', remote: true };
const TIMEOUT: Launcher = { valued: '-s --signal -k --kill-after', operands: 1 };
const NPX: Launcher = { valued: '-p --package -w --workspace', script: '-c --call' };
const UV: Launcher = {
  valued: '--with --from --python -p --project --package --extra --group --env-file --with-requirements --index',
  folder: '--directory',
};
const CONDA: Launcher = { valued: '-n --name -p --prefix', folder: '--cwd' };
const MISE: Launcher = { rest: 'dashes', script: '-c --command' };
const TMUX: Launcher = { valued: '-s -t -n -e -x -y -l -F', folder: '-c', rest: 'script' };
const NIX: Launcher = { rest: 'dashes', marker: /^(-c|--command)$/ };
const CONTAINER_EXEC: Launcher = {
  valued: '-e --env --env-file -u --user -w --workdir --index --detach-keys',
  operands: 1,
  remote: true,
};
const CONTAINER_RUN: Launcher = {
  valued:
    '-e --env --env-file -u --user -w --workdir -v --volume --volumes-from --mount -p --publish --name --network --net ' +
    '--entrypoint --platform -l --label -m --memory --cpus --gpus -h --hostname --add-host --cap-add --cap-drop ' +
    '--device --restart --pull --link --tmpfs --ulimit --security-opt --shm-size --stop-timeout --stop-signal --pid ' +
    '--ipc --dns --expose --log-driver --log-opt --health-cmd --health-interval --group-add --userns --pod',
  program: '--entrypoint',
  operands: 1,
  remote: true,
};
const POD_EXEC: Launcher = {
  valued: '-c --container -n --namespace --context --kubeconfig',
  operands: 1,
  remote: true,
};

/** By program, or by program and subcommands. */
export const LAUNCHERS: Readonly<Partial<Record<string, Launcher>>> = {
  sudo: {
    valued: '-u --user -g --group -h --host -p --prompt -C -R --chroot -r --role -t --type -T -U',
    folder: '-D --chdir',
    idle: '-l --list -e --edit -v --validate',
    shell: true,
    changesUser: true,
  },
  doas: { valued: '-u -C', changesUser: true },
  pkexec: { valued: '--user', changesUser: true },
  run0: { valued: '-u --user -g --group', folder: '-D --chdir', changesUser: true },
  gosu: { operands: 1, changesUser: true },
  su: { valued: '-s --shell -g --group', script: '-c --command', rest: 'none', shell: true, changesUser: true },
  runuser: { valued: '-u --user -g --group -s --shell', script: '-c --command', rest: 'dashes', changesUser: true },
  env: { valued: '-u --unset', script: '-S --split-string', folder: '-C --chdir' },
  command: { idle: '-v -V' },
  builtin: PLAIN,
  exec: { valued: '-a' },
  eval: { rest: 'script' },
  time: { valued: '-f --format -o --output' },
  timeout: TIMEOUT,
  gtimeout: TIMEOUT,
  nohup: PLAIN,
  setsid: PLAIN,
  busybox: PLAIN,
  chronic: PLAIN,
  unbuffer: PLAIN,
  nice: { valued: '-n --adjustment' },
  ionice: { valued: '-c --class -n --classdata' },
  chrt: { operands: 1 },
  unshare: PLAIN,
  fakeroot: PLAIN,
  taskset: { operands: 1 },
  stdbuf: { valued: '-i -o -e' },
  caffeinate: { valued: '-t -w' },
  strace: { valued: '-e -o -p -s -u' },
  sshpass: { valued: '-p -f -d -P' },
  'xvfb-run': { valued: '-n -s --server-args -e -f' },
  'systemd-run': { valued: '-u --unit -p --property -E --setenv --uid --gid' },
  flock: { valued: '-w --timeout -E', script: '-c --command', operands: 1 },
  script: { script: '-c --command', rest: 'none' },
  watch: { valued: '-n --interval', rest: 'script' },
  xargs: {
    valued: '-I -J -n --max-args -P --max-procs -L -s -d --delimiter -a --arg-file -E -R -S',
    readsInput: true,
  },
  parallel: { valued: '-j --jobs -P -n -N -I -a -S --colsep --joblog --halt', rest: 'script', readsInput: true },
  at: { valued: '-f -q -t', idle: '-l -c -d -r', rest: 'none', shell: true },
  screen: { valued: '-S -t -c -p', idle: '-X -r -x -R -ls' },
  'tmux new-session': TMUX,
  'tmux new': TMUX,
  'tmux new-window': TMUX,
  'tmux split-window': TMUX,
  'tmux send-keys': TMUX,

  'git submodule foreach': { rest: 'script' },
  'git bisect run': PLAIN,
  'git rebase': { script: '-x --exec', rest: 'none' },

  npx: NPX,
  bunx: NPX,
  'npm exec': NPX,
  'pnpm exec': PLAIN,
  'pnpm dlx': PLAIN,
  'yarn exec': PLAIN,
  'yarn dlx': PLAIN,
  'bun x': PLAIN,
  'cross-env': PLAIN,
  uvx: UV,
  'uv run': UV,
  'poetry run': PLAIN,
  'pipenv run': PLAIN,
  'pdm run': PLAIN,
  'conda run': CONDA,
  'micromamba run': CONDA,
  'bundle exec': PLAIN,
  'mise exec': MISE,
  'mise x': MISE,
  'asdf exec': PLAIN,
  'direnv exec': { operands: 1 },
  'nix-shell': { script: '--run --command', rest: 'none' },
  'nix develop': NIX,
  'nix shell': NIX,
  'devbox run': PLAIN,
  'pixi run': { valued: '-e --environment' },
  'pipx run': { valued: '--spec --python' },
  dotenv: AFTER_DASHES,
  'dotenvx run': AFTER_DASHES,
  'doppler run': { rest: 'dashes', script: '--command' },
  'infisical run': AFTER_DASHES,
  'op run': AFTER_DASHES,
  'aws-vault exec': AFTER_DASHES,
  'railway run': { valued: '-s --service -e --environment' },

  ssh: {
    valued: '-p -i -l -o -F -J -L -R -D -b -c -E -e -m -O -S -W -w -B -I',
    operands: 1,
    rest: 'script',
    shell: true,
    remote: true,
  },
  chroot: { operands: 1, shell: true, remote: true },
  nsenter: { valued: '-t --target', remote: true },
  wsl: { valued: '-d --distribution -u --user --cd', remote: true },
  'docker exec': CONTAINER_EXEC,
  'docker container exec': CONTAINER_EXEC,
  'docker compose exec': CONTAINER_EXEC,
  'docker run': CONTAINER_RUN,
  'docker container run': CONTAINER_RUN,
  'docker compose run': CONTAINER_RUN,
  'kubectl exec': POD_EXEC,
  'kubectl run': REMOTE_AFTER_DASHES,
  'lxc exec': REMOTE_AFTER_DASHES,
  'incus exec': REMOTE_AFTER_DASHES,
  'multipass exec': REMOTE_AFTER_DASHES,
  'adb shell': { rest: 'script', remote: true },
  'heroku run': { valued: '-a --app -r --remote', rest: 'script', remote: true },
  'vagrant ssh': { script: '-c --command', rest: 'none', remote: true },
  'fly ssh console': { script: '-C --command', rest: 'none', remote: true },
  'gcloud compute ssh': { script: '--command', rest: 'dashes', remote: true },
  ansible: { script: '-a --args', idle: '-C --check --list-hosts', rest: 'none', remote: true, alongside: true },
};

/** Programs that take the same arguments as one in the table. */
export const SAME_AS: Readonly<Partial<Record<string, string>>> = {
  podman: 'docker',
  nerdctl: 'docker',
  'docker-compose': 'docker compose',
  'podman-compose': 'docker compose',
  oc: 'kubectl',
  flyctl: 'fly',
};
