import type { Word } from './command.ts';
import { type Arguments, readLeadingOptions } from './options.ts';

const DOCKER =
  '-c --context -H --host -l --log-level --config --connection --url --root -n --namespace --tlscacert --tlscert --tlskey';
const COMPOSE = '-f --file -p --project-name --profile --env-file --project-directory --ansi --progress --parallel';
const KUBECTL =
  '-n --namespace --context --kubeconfig --cluster --user -s --server --token --as --as-group --request-timeout -v ' +
  '--cache-dir --certificate-authority --client-certificate --client-key --tls-server-name';

/** For programs with subcommands: the options that may stand before the subcommand and take a value. */
const VALUED = new Map(
  Object.entries({
    git: '-C -c --git-dir --work-tree --namespace --config-env',
    docker: DOCKER,
    podman: DOCKER,
    nerdctl: DOCKER,
    'docker-compose': COMPOSE,
    'podman-compose': COMPOSE,
    kubectl: KUBECTL,
    oc: KUBECTL,
    helm: '-n --namespace --kube-context --kubeconfig --kube-apiserver --kube-token',
    aws: '--profile --region --endpoint-url --output --query --color --ca-bundle --cli-read-timeout --cli-connect-timeout',
    gcloud: '--project --account --configuration --format --verbosity --impersonate-service-account',
    gsutil: '-h -i -o -u',
    az: '--subscription -o --output',
    bq: '--project_id --dataset_id --location --format',
    doctl: '--context -t --access-token -c --config -o --output',
    hcloud: '--context --config',
    rclone: '--config --log-file --log-level --transfers',
    terraform: '-chdir',
    tofu: '-chdir',
    terragrunt: '--working-dir --terragrunt-working-dir --config --terragrunt-config',
    pulumi: '-C --cwd -s --stack',
    systemctl: '-H --host -M --machine -t --type -p --property -s --signal --root --state --job-mode -o --output',
    supervisorctl: '-c --configuration -s --serverurl -u --username -p --password',
    pm2: '',
    virsh: '-c --connect',
    npm: '--prefix -w --workspace',
    pnpm: '-C --dir -F --filter',
    yarn: '--cwd',
    uv: '--directory --project',
    poetry: '-C --directory -P --project',
  }),
);

/**
 * Parts the options in front of a subcommand from the rest: the operands of `git -C api reset --hard` are
 * `reset --hard`. Undefined for a program that is not known to have such options.
 */
export function readGlobalOptions(program: string, args: readonly Word[]): Arguments | undefined {
  const valued = VALUED.get(program);
  if (valued === undefined) return undefined;
  const outer = readLeadingOptions(args, valued);
  const [subcommand] = outer.operands;
  if (subcommand?.value !== 'compose') return outer;
  const inner = readLeadingOptions(outer.operands.slice(1), COMPOSE);
  return { options: outer.options.concat(inner.options), operands: [subcommand, ...inner.operands] };
}
