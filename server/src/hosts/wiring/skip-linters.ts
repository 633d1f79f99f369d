/**
 * Makes ESLint skip a file that we put into a project, and Prettier its next statement, whatever their options. ESLint
 * warns of a directive that silences nothing, so the second line gives it something.
 */
export const SKIP_LINTERS = `/* eslint-disable */
/* eslint no-restricted-syntax: [error, Literal] -- so that the line above is never reported as unused */
// prettier-ignore
`;
