// The language server. It turns requests into calls of the layers below and formats their results; it decides nothing.
// Long jobs run in a child process and slow proofs in a thread, so that typing is never held up.
export { inlineCode } from './markdown.ts';
