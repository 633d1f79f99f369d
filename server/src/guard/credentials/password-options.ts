import { lists, programName, type Word } from '../../shell/index.ts';
import { isEveryday, isSetting, kindOfName, looksGenerated } from '../../system/index.ts';
import { type Secret, secretIn } from './secret.ts';

/** How a program takes a password, where the name of the option does not say so. Lists are separated by spaces. */
interface PasswordSyntax {
  /** Its options whose value is a password. */
  readonly password?: string;
  /** The same, for an option that asks for the password unless it follows in the same word. */
  readonly attached?: string;
  /** Its options whose value is a user and a password. */
  readonly login?: string;
  /** The letters of its switches, which may come before such an option in one word. */
  readonly switches?: string;
  /** For a program whose options end at its first operand: those that take a value. */
  readonly leading?: string;
  /** An argument that is a password, or whose group is. */
  readonly argument?: RegExp;
  /** Its last argument is a password, once it has so many operands. */
  readonly lastOf?: number;
}

/** By program or subcommand. Names are in lower case. */
const CLIENTS: Readonly<Record<string, PasswordSyntax>> = {
  'mysql mysqldump mysqladmin mysqlimport mysqlcheck mysqlshow mysqlpump mysqlbinlog mysqlsh mariadb mariadb-dump mariadb-admin':
    { attached: '-p', switches: 'ABNcfnqstv' },
  '7z 7za 7zz rar unrar': { attached: '-p' },
  'mongo mongosh mongodump mongorestore mongoexport mongoimport mongostat mongotop mongofiles mycli cqlsh cypher-shell':
    { password: '-p' },
  'couchbase-cli cbq twine useradd usermod rdesktop': { password: '-p' },
  'redis-cli valkey-cli keydb-cli redis-benchmark': { password: '-a --pass', switches: 'cx' },
  'sqlcmd bcp osql isql tsql ipmitool mosquitto_pub mosquitto_sub': { password: '-P' },
  'zip unzip': { password: '-P', switches: 'rqjoe9' },
  sshpass: { password: '-p', switches: 'v', leading: '-p -f -d -P' },
  'plink pscp psftp putty': { password: '-pw' },
  'ssh-keygen': { password: '-N -P' },
  'ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami': { password: '-w', switches: 'xLZ' },
  ldappasswd: { password: '-w -s -a', switches: 'xZ' },
  'add-generic-password add-internet-password unlock-keychain create-keychain': { password: '-w -p' },
  'snmpget snmpwalk snmpset': { password: '-c -A -X' },
  'doctl vercel influx': { password: '-t' },
  nuget: { password: '-k -p' },
  openssl: { password: '-k -K -hmac', argument: /^pass:(.+)/ds },
  'xfreerdp wfreerdp cmdkey': { argument: /^\/p(?:ass)?:(.+)/ds },
  'sqlplus sqlldr expdp impdp rman': { argument: /^(?:userid=)?\w+\/([^@]+)/d },
  curl: { login: '-u --user -U --proxy-user', password: '--oauth2-bearer --pass -b --cookie', switches: 'sSfLkvigIGN' },
  'http https xh': { login: '-a --auth' },
  'smbclient rpcclient': { login: '-U --user' },
  'lftp etcdctl': { login: '-u --user' },
  'skopeo buildah': { login: '--creds --src-creds --dest-creds' },
  htpasswd: { lastOf: 3 },
  'add_user change_password authenticate_user': { lastOf: 2 },
  'convertto-securestring': { argument: /^([^-].*)/ds },
  // As in `docker login`, `az login` and `gh secret set`.
  login: { password: '-p' },
  secret: { password: '-b --body --value' },
  'put-parameter': { password: '--value' },
};

const HEADER = /^(-H|--header=)?([\w-]{1,80}): *(?:[A-Za-z]+ +(?=\S))?/;

/** A subcommand whose operands are a name and a value, or a token. */
const SETTER = /^(?:set|setx|setenv|config|config:set|put|add|set-item|set-variable|mysqladmin)$/;

/**
 * The passwords among a command's arguments. A client need not be the first word, since any script can start one.
 * `isCommand` is false for words that may be a sentence.
 */
export function passwordsIn(words: readonly Word[], isCommand: boolean): Secret[] {
  let client: PasswordSyntax = {};
  let [clientAt, operands, sets] = [0, 0, false];
  return words.flatMap(({ value }, index) => {
    const isOption = value.startsWith('-');
    const own = argumentOfClient(client, words, index, isOption ? 0 : ++operands);
    // In `ssh mongo -p 22`, the client's name is only a host.
    const isSure = (secret: Secret) => clientAt === 0 || !/^[\d.:]{1,11}$|^[.~]?\//.test(secret.value);
    const found = [...own.filter(isSure), ...namedArgument(words, index, sets, isCommand), ...header(words, index)];
    if (isOption) return found;

    const name = programName(words[index]).toLowerCase();
    const named = clientNamed(name);
    const isOwnOperand = clientAt === 0 && client.password !== undefined && !client.leading;
    if (named && !isOwnOperand) [client, clientAt, operands] = [named, index, 0];
    else if (client.leading && !lists(client.leading, words[index - 1]?.value ?? '')) client = {};
    sets ||= SETTER.test(name);
    return found;
  });
}

let byName: ReadonlyMap<string, PasswordSyntax> | undefined;

function clientNamed(name: string): PasswordSyntax | undefined {
  byName ??= new Map(
    Object.entries(CLIENTS).flatMap(([names, client]) => names.split(' ').map((one) => [one, client])),
  );
  return byName.get(name);
}

function argumentOfClient(client: PasswordSyntax, words: readonly Word[], index: number, operands: number): Secret[] {
  const { password = '', attached = '', login = '', switches = '', argument, lastOf = Infinity } = client;
  const value = words[index]?.value ?? '';
  const [start, end] = argument?.exec(value)?.indices?.[1] ?? [];
  if (start !== undefined) return secretIn(words, index, start, end);
  if (!value.startsWith('-')) return index === words.length - 1 && operands >= lastOf ? secretIn(words, index) : [];

  const { name, length } = optionIn(value, `${password} ${login}`, switches);
  const isAttached = length < value.length;
  if (lists(attached, name)) return isAttached ? secretIn(words, index, length) : [];
  const [at, from] = isAttached ? [index, length] : [index + 1, 0];
  if (!isAttached && /^-(?:[a-z]?|-[a-z-]+)$/i.test(words[at]?.value ?? '-')) return [];
  if (lists(password, name)) return secretIn(words, at, from);
  return lists(login, name) ? loginIn(words, at, from) : [];
}

/** The option that a word ends in, and where its value starts: `-u` for `-sSuadmin`. */
function optionIn(word: string, known: string, switches: string): { name: string; length: number } {
  const [whole = '', name = ''] = /^([^=]*)=?/.exec(word) ?? [];
  if (word.startsWith('--') || lists(known, name)) return { name, length: whole.length };
  let at = 1;
  while (at < word.length - 1 && switches.includes(word.charAt(at))) at++;
  return { name: `-${word.charAt(at)}`, length: at + 1 };
}

/** Some services take a key in place of the user, with no password or a dummy one. */
function loginIn(words: readonly Word[], index: number, from: number): Secret[] {
  const login = words[index]?.value.slice(from) ?? '';
  const [user = ''] = /^(?:\$\{[^}]*\}|[^:%,])*/.exec(login) ?? [];
  const isKey = login === `${user}:` || (user.length >= 16 && looksGenerated(user));
  return [
    ...(isKey ? secretIn(words, index, from, from + user.length) : []),
    ...secretIn(words, index, from + user.length + 1),
  ];
}

/** `-H 'X-Api-Key: VALUE'`. The scheme of an `Authorization` stays. */
function header(words: readonly Word[], index: number): Secret[] {
  const [lead, option, name = ''] = HEADER.exec(words[index]?.value ?? '') ?? [];
  const isHeader = option !== undefined || /^(?:-[a-zA-Z]*H|--header)$/.test(words[index - 1]?.value ?? '');
  const isSecret =
    kindOfName(name) === 'secret' || (/-(?:auth|key|signature)$/i.test(name) && kindOfName(name) !== 'plain');
  return lead && isHeader && isSecret ? secretIn(words, index, lead.length) : [];
}

/** Whether the option's value only says which secret of a store is meant. */
function namesSecret(words: readonly Word[], option: string): boolean {
  return (
    /^--secret(-id)?$/.test(option) && words.slice(0, 8).some(({ value }) => lists('secretsmanager secrets', value))
  );
}

/** `--api-key VALUE`, `-Password VALUE`, `config set auth.token VALUE` and `login TOKEN`. */
function namedArgument(words: readonly Word[], index: number, sets: boolean, isCommand: boolean): Secret[] {
  const at = /^-value$/i.test(words[index + 1]?.value ?? '') ? index + 2 : index + 1;
  const [name = '', value = ''] = [words[index]?.value.replace(/^env:\\?/i, ''), words[at]?.value];
  if (/^-(?:[a-z]?|-[a-z].*|[a-z]+)$/i.test(value) || isSetting(value)) return [];
  if (/^(?:login|auth|add-authtoken)$/i.test(name)) {
    const isToken =
      name === 'AUTH' ||
      (name === 'auth' && programName(words[0]) === 'redis-cli') ||
      (looksGenerated(value) && !/[=/]/.test(value));
    return isToken && index > 0 ? secretIn(words, at) : [];
  }
  const isOption = /^--?[a-z][\w.-]+$/i.test(name) && !/^--?(?:no|with|ask|show|use|skip|prompt|only)-/.test(name);
  if (!isOption && !(sets && /^[\w./:@-]+$/.test(name) && !/^secrets?$/.test(name))) return [];
  if (namesSecret(words, name)) return [];
  // The password of `psql --password shop` is asked for.
  if (name === '--password' && /^(?:psql|pg_\w+|mysql\w*)$/.test(programName(words[0]))) return [];

  const kind = kindOfName(name);
  const isSure = isCommand && (isOption || !SETTER.test(value));
  const isSecret =
    kind === 'secret' || /^--?pass$/.test(name)
      ? isSure || looksGenerated(value)
      : (kind === 'doubtful' || (kind === 'unknown' && /^[A-Z][A-Z\d_]+$/.test(name))) &&
        !isEveryday(value) &&
        looksGenerated(value);
  return isSecret && !/^(?:pass|env|file|fd):|^stdin$|^id=/.test(value) ? secretIn(words, at) : [];
}
