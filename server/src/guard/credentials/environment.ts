import {
  type Environment,
  isEveryday,
  isOrdinary,
  kindOfName,
  looksGenerated,
  secretSpans,
} from '../../system/index.ts';

/** The secrets that variables hold, by their names or by their shapes. Of a URL, only the credentials count. */
export function secretValuesOfEnvironment(env: Environment): string[] {
  return Object.entries(env)
    .flatMap(([name, value = '']) => {
      const parts = secretSpans(value).map(({ start, end }) => value.slice(start, end));
      // A program prints the password of a URL decoded.
      const spellings = parts.flatMap((part) => [part, new URLSearchParams(`_=${part}`).get('_') ?? part]);
      return holdsSecret(name, value) ? [value, ...spellings] : spellings;
    })
    .filter((value) => !isEveryday(value.trim()));
}

function holdsSecret(name: string, value: string): boolean {
  const kind = kindOfName(name);
  return kind === 'secret' || (kind === 'doubtful' && !isOrdinary(value) && looksGenerated(value));
}
