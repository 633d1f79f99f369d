import { orUndefined } from './errors.ts';

export type JsonObject = Readonly<Record<string, unknown>>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** For JSON that other programs wrote, where a broken record is ordinary. */
export function parseJsonObject(text: string): JsonObject | undefined {
  const value = orUndefined((): unknown => JSON.parse(text));
  return isObject(value) ? value : undefined;
}

export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function asArray(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

export function asString(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}
